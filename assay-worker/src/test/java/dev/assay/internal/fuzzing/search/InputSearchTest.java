package dev.assay.internal.fuzzing.search;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.fuzzing.FuzzReach;
import dev.assay.internal.fuzzing.FuzzerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.ReflectionSupport;

class InputSearchTest {
    @TempDir
    Path temp;

    /** Each of these is true only for inputs that chance would never make. */
    public static final class Locks {
        private static final Map<String, Integer> TASKS = Map.of("com" + Character.toString('p') + "ile", 1);
        private static final Pattern DATE = Pattern.compile("\\d{4}-W[0-5]\\d!");

        public static boolean magic(byte[] input) {
            ByteBuffer fields = ByteBuffer.wrap(input);
            return input.length >= 40 && fields.getLong(3) == 0x1122334455667788L && fields.getInt(20) == -77_000;
        }

        public static boolean disguised(byte[] input) {
            return input.length > 3 && (input[0] ^ 0x55) == 0x13 && input[1] + 40 == 99 && (input[3] ^ 0x21) == 7;
        }

        public static boolean keyword(byte[] input) {
            return switch (new String(input, UTF_8)) {
                case "unless", "until" -> false;
                case "otherwise" -> true;
                default -> false;
            };
        }

        public static boolean key(byte[] input) {
            return TASKS.containsKey(new String(input, UTF_8));
        }

        public static boolean pattern(byte[] input) {
            return DATE.matcher(new String(input, UTF_8)).matches();
        }

        public static boolean number(byte[] input) {
            String text = new String(input, UTF_8);
            return text.matches("\\d{1,9}") && Integer.parseInt(text) == 31_415_926;
        }

        public static boolean tags(byte[] input) {
            String[] names = new String(input, UTF_8).split("[</>]+");
            return names.length == 3 && names[1].hashCode() == names[2].hashCode() && names[1].equals("plugin");
        }
    }

    private static Class<?> probed() throws IOException {
        byte[] bytes;
        try (InputStream file = Locks.class.getResourceAsStream("InputSearchTest$Locks.class")) {
            bytes = BranchProbeInserter.withProbes(Locks.class.getName(), file.readAllBytes());
        }
        return new ClassLoader(Locks.class.getClassLoader()) {
            Class<?> define() {
                return defineClass(null, bytes, 0, bytes.length);
            }
        }.define();
    }

    /** Gives every input that it ran, up to the first that opens the lock. */
    private List<String> search(String lock, String seed, Path corpus, int runs) throws Exception {
        Path seeds = Files.createTempDirectory(temp, "seeds");
        Files.writeString(seeds.resolve("a"), seed);
        Path words = Files.writeString(temp.resolve("words"), "\"x\"");
        Method method = probed().getMethod(lock, byte[].class);
        List<String> inputs = new ArrayList<>();
        FuzzerProcess.Plan plan =
                new FuzzerProcess.Plan(corpus, false, seeds, words, 64, 1, runs, Duration.ZERO, Duration.ZERO);
        new BranchTrace().take();
        new InputSearch(plan, new InputSearch.Target() {
                    private boolean isOpen;

                    @Override
                    public boolean run(byte[] input) {
                        assertThat(input).hasSizeLessThanOrEqualTo(64);
                        inputs.add(new String(input, ISO_8859_1));
                        isOpen = (boolean) ReflectionSupport.invokeMethod(method, null, (Object) input);
                        return true;
                    }

                    @Override
                    public boolean hasTimeLeft() {
                        return !isOpen && inputs.size() < runs;
                    }

                    @Override
                    public void reached(int edges) {}
                })
                .run();
        return inputs;
    }

    @ParameterizedTest
    @CsvSource({"magic, a", "disguised, a", "keyword, a", "key, a", "pattern, a", "number, 7", "tags, <a></a>"})
    void learnsWhatTheCodeComparesItsInputWith(String lock, String seed) throws Exception {
        assertThat(search(lock, seed, Files.createDirectory(temp.resolve("corpus")), 20_000))
                .hasSizeLessThan(20_000);
    }

    @Test
    void deletesOnlyTheCorpusFilesThatAddNothing() throws Exception {
        Path corpus = Files.createDirectory(temp.resolve("corpus"));
        for (String input : List.of("until", "b", "longer")) {
            Files.writeString(corpus.resolve(input), input);
        }
        search("keyword", "a", corpus, 4);
        assertThat(corpus.toFile().list()).containsExactly("until");
    }

    @Test
    void namesTheBranchAtWhichInputsStop() throws Exception {
        UntakenBranches branches = new UntakenBranches();
        new BranchTrace().take();
        probed().getMethod("magic", byte[].class).invoke(null, (Object) new byte[1]);
        branches.count();
        assertThat(branches.in(Locks.class.getName()::equals))
                .singleElement()
                .extracting(FuzzReach.Stop::method, FuzzReach.Stop::waysTaken, FuzzReach.Stop::branchesBehind)
                .containsExactly(Locks.class.getName() + ".magic", 1, 2);
    }
}
