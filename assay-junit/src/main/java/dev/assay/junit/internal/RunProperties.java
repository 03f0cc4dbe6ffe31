package dev.assay.junit.internal;

import dev.assay.internal.config.Overrides;
import dev.assay.internal.config.Selection;
import dev.assay.internal.files.Caches;
import dev.assay.internal.gate.RunOptions;
import dev.assay.internal.history.History;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.runfolder.RunFolder;
import dev.assay.internal.runfolder.RunPaths;
import dev.assay.internal.secrets.Secrets;
import dev.assay.internal.settings.ConfigScope;
import dev.assay.internal.settings.Node;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Spelling;
import dev.assay.internal.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code assay.*} properties, from the system or from {@code junit-platform.properties}. */
public record RunProperties(Function<String, Optional<String>> lookup) {
    private static final List<String> NAMES = List.of(
            "only",
            "profile",
            "seed",
            "set",
            "out",
            "replay",
            "keep",
            "allow-host",
            "allow-empty",
            "history",
            "min-proof");
    /** A comma or semicolon starts the next override only where one really follows. A Kotlin test's name may hold spaces. */
    private static final Pattern NEXT_OVERRIDE =
            Pattern.compile("[;,](?=[^;,:\\s]+:[\\w-]+=)|;(?=\\w+\\.[^;:]+:[\\w-]+=)");

    static Path directory() {
        return Path.of("").toAbsolutePath();
    }

    Optional<String> get(String name) {
        return lookup.apply("assay." + name).filter(value -> !value.isBlank());
    }

    /** A name as one item of a list. */
    static String asItem(String name) {
        return name.replace(",", "\\,");
    }

    Profile profile() {
        return read("profile", Types.choice(Profile.class)).orElse(Profile.QUICK);
    }

    Optional<ProofLevel> minProof() {
        return read("min-proof", CommonKeys.MIN_PROOF.type());
    }

    public Selection selection() {
        return new Selection(list("only"), profile());
    }

    Overrides overrides() {
        List<String> written =
                get("set").map(text -> List.of(NEXT_OVERRIDE.split(text))).orElse(List.of());
        return new Overrides(written, (check, key) -> "assay.set " + check + ":" + key);
    }

    RunOptions options() {
        Optional<Path> replay = read("replay", Types.PATH.where(Files::isRegularFile, "a finding that exists"));
        return new RunOptions(directory(), profile(), new AllowedHosts(Set.copyOf(list("allow-host"))), replay);
    }

    Optional<Path> history() {
        return History.fileFor(get("history"), directory(), directory());
    }

    boolean keeps(String check) {
        return list("keep").stream().anyMatch(named -> named.equals("true") || named.equals(check));
    }

    boolean allowsEmpty() {
        return read("allow-empty", Types.FLAG).orElse(false);
    }

    /** The folder that every JVM of this build writes to. */
    RunFolder openFolder() {
        refuseMisspelt();
        Optional<GradleTask> gradle = GradleTask.current();
        BuildProcess build = gradle.flatMap(GradleTask::execution).orElseGet(BuildProcess::current);
        Path asked = read("out", Types.PATH)
                .orElseGet(() -> Caches.home(directory()).resolve(RunPaths.defaultName(build.started(), build.pid())));
        Path root = gradle.map(task -> task.ownPartOf(asked)).orElse(asked);
        long seed =
                read("seed", Types.wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE)).orElseGet(profile()::defaultSeed);
        RunHeader header = new RunHeader(
                build.toString(), seed, Text.word(profile()), build.started().toString(), null, null);
        return RunFolder.open(root, header, List.of(), Secrets.ofEnvironment());
    }

    private static void refuseMisspelt() {
        for (String property : System.getProperties().stringPropertyNames()) {
            String name = property.startsWith("assay.") ? property.substring("assay.".length()) : "";
            if (!name.isEmpty()
                    && !NAMES.contains(name)
                    && NAMES.stream().anyMatch(right -> Spelling.isSlipFor(name, right))) {
                throw new UsageException(property, "unknown property. " + Spelling.hint(name, NAMES));
            }
        }
    }

    private List<String> list(String name) {
        return get(name).stream()
                .flatMap(text -> Stream.of(text.strip().split("\\s*(?<!\\\\),\\s*")))
                .map(item -> item.replace("\\,", ","))
                .toList();
    }

    private <T> Optional<T> read(String name, Type<T> type) {
        return get(name).map(text -> type.read(new Node.Scalar(text, "assay." + name), ConfigScope.of(directory())));
    }
}
