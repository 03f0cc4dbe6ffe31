package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.fuzzing.TargetSamples;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * The user's code, as a worker runs it. Whatever it throws is a crash, unless that is allowed.
 *
 * @param allowed knows the subject's documented ways to refuse an input
 * @param repair mends a mutated input, such as by fixing its checksum
 * @param tearDown is called after the last input
 */
public record FuzzTarget(
        List<String> stages,
        Code code,
        Predicate<Throwable> allowed,
        Optional<Repair> repair,
        Optional<Hook> tearDown,
        TargetSamples samples) {
    public interface Code {
        /** Runs one input, and tells {@code reached} the index of each stage that it enters. */
        void run(byte[] input, Predicate<Throwable> allowed, IntConsumer reached) throws Throwable;

        /** The same code, which also describes each value that it makes from an input. */
        default Code showing(Consumer<String> values) {
            return this;
        }
    }

    public interface Repair {
        byte[] apply(byte[] input) throws Throwable;
    }

    public interface Hook {
        void run() throws Throwable;
    }

    public FuzzTarget(List<String> stages, Code code) {
        this(stages, code, thrown -> false, Optional.empty(), Optional.empty(), TargetSamples.NONE);
    }

    public FuzzTarget allowing(Predicate<Throwable> refusals) {
        return new FuzzTarget(stages, code, refusals, repair, tearDown, samples);
    }

    public FuzzTarget withHooks(Optional<Repair> mend, Optional<Hook> last) {
        return new FuzzTarget(stages, code, allowed, mend, last, samples);
    }

    public FuzzTarget with(TargetSamples own) {
        return new FuzzTarget(stages, code, allowed, repair, tearDown, own);
    }
}
