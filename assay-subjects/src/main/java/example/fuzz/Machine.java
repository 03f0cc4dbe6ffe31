package example.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** An interpreter whose first byte picks a planted defect. */
public final class Machine {
    private static final Object[] HOARD = {""};

    /** Making one runs code of the subject. */
    public record Screen(int width) {
        public Screen {
            width = Math.max(0, width);
        }
    }

    private Machine() {}

    /** Planted: a shallow defect, a second one beside it, and a third behind a word. */
    public static int threeBugs(byte[] input) {
        if (input.length > 0 && input[0] < 0) {
            throw new IllegalStateException("negative opcode");
        }
        if (input.length > 1 && input[0] == 'd') {
            return 100 / (input[1] & 1);
        }
        if (new String(input, UTF_8).startsWith("LOAD")) {
            throw new IllegalStateException("not implemented");
        }
        return 0;
    }

    /** Planted: 'h' spins, 'w' waits for ever, 'x' and 'k' end the JVM, and 'm' asks for too much memory. */
    public static int misbehave(byte[] input) {
        int opcode = input.length == 0 ? 0 : input[0];
        int steps = 0;
        while (opcode == 'h') {
            steps++;
        }
        if (opcode == 'w') {
            new CompletableFuture<Void>().join();
        }
        if (opcode == 'x') {
            System.exit(0);
        }
        if (opcode == 'k') {
            Runtime.getRuntime().halt(7);
        }
        return opcode == 'm' ? new long[1 << 30].length : steps;
    }

    /** Planted: each call keeps a little memory for good, and hides that it has run out. */
    public static void hoard(byte[] input) {
        try {
            for (int count = 0; count < 2_000; count++) {
                HOARD[0] = new Object[] {HOARD[0], input};
            }
        } catch (OutOfMemoryError hidden) {
            // That is the defect.
        }
    }

    /** Planted: recursion with no bound on its depth. */
    public static int nesting(byte[] input, int from) {
        return from < input.length && input[from] == '(' ? 1 + nesting(input, from + 1) : 0;
    }

    /** Planted: the time grows with the square of the number of commas. */
    public static long pairsOfCommas(byte[] input) {
        long pairs = 0;
        for (int first = 0; first < input.length; first++) {
            for (int second = 0; input[first] == ',' && second < first; second++) {
                pairs = pairs * 31 + input[second];
            }
        }
        return pairs;
    }

    /** The body of a record that ends with its CRC-32, or null. */
    public static byte @Nullable [] unseal(byte[] sealed) {
        if (sealed.length < 5) {
            return null;
        }
        // Hashed once more, so that a fuzzer cannot copy the sum out of the comparison.
        boolean intact = Arrays.hashCode(seal(sealed)) * 31L == Arrays.hashCode(sealed) * 31L;
        return intact ? Arrays.copyOf(sealed, sealed.length - 4) : null;
    }

    /** The input with its last four bytes set to the CRC-32 of the others. */
    public static byte[] seal(byte[] input) {
        CRC32 sum = new CRC32();
        sum.update(input, 0, input.length - 4);
        return ByteBuffer.wrap(input.clone())
                .putInt(input.length - 4, (int) sum.getValue())
                .array();
    }

    /** Planted: one word, which no comparison gives away. */
    public static void password(byte[] input) {
        CRC32 sum = new CRC32();
        sum.update(input);
        if (sum.getValue() == 0x1E31C3D2L) {
            throw new IllegalStateException("let in");
        }
    }

    /** Planted: {@link #threeBugs} runs on a thread that nobody waits for. */
    public static void inBackground(byte[] input) {
        new Thread(() -> threeBugs(input)).start();
    }

    /** Planted: one size in one mode. */
    public static int resize(int width, @Nullable String mode) {
        if (width == 1920 && "wide".equals(mode)) {
            throw new IllegalStateException("no such screen");
        }
        return width;
    }

    /** Planted: the input names a class, of which an object is made. */
    public static @Nullable Object load(String name) {
        try {
            return Class.forName(name).getConstructor().newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            return null;
        }
    }
}
