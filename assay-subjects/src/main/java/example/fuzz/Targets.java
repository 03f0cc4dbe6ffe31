package example.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Targets as Jazzer takes them. Each is picked by its method's name. */
public final class Targets {
    private static boolean initialised;

    private Targets() {}

    public static void fuzzerInitialize() {
        initialised = true;
    }

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            Frames.decode(input);
        } catch (Frames.Malformed refused) {
            // As documented.
        }
    }

    public static void trusting(byte[] input) throws Frames.Malformed {
        Frames.decodeTrusting(input);
    }

    public static void swallowing(byte[] input) {
        try {
            Frames.decodeTrusting(input);
        } catch (Exception anything) {
            // The mistake that the control is there to find.
        }
    }

    public static void inBackground(byte[] input) {
        Machine.inBackground(input);
    }

    public static void idle(byte[] input) {}

    public static void constant(byte[] input) {
        fuzzerTestOneInput(new byte[] {'F', 0});
    }

    public static void spawning(byte[] input) throws IOException, InterruptedException {
        new ProcessBuilder("true").start().waitFor();
        fuzzerTestOneInput(input);
    }

    public static void provided(FuzzedDataProvider data) {
        if (initialised && data.consumeInt(0, 9) == 7) {
            Machine.threeBugs(new byte[] {data.consumeByte()});
        }
    }

    public static void threeBugs(byte[] input) {
        Machine.threeBugs(input);
    }

    public static void misbehave(byte[] input) {
        Machine.misbehave(input);
    }

    public static void hangThenBug(byte[] input) {
        Machine.misbehave(new byte[] {(byte) (input.length == 1 ? 'h' : 0)});
        Machine.threeBugs(input.length > 1 && input[0] == 'd' ? input : new byte[0]);
    }

    public static void nesting(byte[] input) {
        Machine.nesting(input, 0);
    }

    public static void quadratic(byte[] input) {
        Machine.pairsOfCommas(input);
    }

    public static void password(byte[] input) {
        Machine.password(input);
    }

    public static void hoarding(byte[] input) {
        Machine.hoard(input);
    }

    public static void loading(byte[] input) {
        Machine.load(new String(input, UTF_8));
    }

    public static void slowToLoad(byte[] input) {
        Tables.touch();
        fuzzerTestOneInput(input);
    }

    private static final class Tables {
        static {
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        }

        static void touch() {}
    }
}
