package dev.assay.mutation.internal.jvm.worker;

import dev.assay.internal.guard.SharedUse;
import dev.assay.internal.guard.UnmutatedEffects;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the engine and a {@link TestJob} say to each other. Mutants go by their numbers, and tests by their places in a list. */
@SuppressWarnings("ArrayRecordComponent") // They are only passed along.
public final class TestMessages {
    private TestMessages() {}

    /**
     * The first message.
     *
     * @param rewritten the files of the classes that have mutants built in, by internal name
     */
    public record Start(Map<String, Path> rewritten, int mutants, boolean guarded, Frameworks frameworks) {}

    /**
     * Which JUnits run the tests, and what they are told.
     *
     * @param selectsInnerClasses whether a {@code @Nested} class runs even if the class around it is left out
     */
    public record Frameworks(
            boolean platform,
            boolean junit4,
            List<String> groups,
            List<String> excludedGroups,
            String parameters,
            boolean selectsInnerClasses) {
        public boolean hasAny() {
            return platform || junit4;
        }
    }

    /** Asks for the tests of a class, and is answered with {@link FoundTests}. */
    public record FindTests(String className) {}

    /**
     * A test method, with all its invocations.
     *
     * @param id selects it in its framework
     */
    public record TestMethod(String id, String className, String method) {
        public String name() {
            return className + "." + method;
        }
    }

    public record FoundTests(List<TestMethod> methods, boolean ordered) {}

    /** Runs methods of one class together with no mutant, and is answered with {@link Measured}. */
    public record Measure(List<String> ids) {}

    /**
     * What one method did, or what ran around the methods.
     *
     * @param reached the mutants, in order, with how often each was in {@code counts}
     * @param affected those of them that would have made a difference
     * @param steps calls and turns of loops, in the classes that have mutants
     */
    public record Trace(
            int[] reached,
            long[] counts,
            int[] affected,
            long steps,
            long nanos,
            SharedUse use,
            @Nullable String failure) {}

    /** The methods that were skipped are missing. */
    public record Measured(Map<String, Trace> methods, Trace around) {}

    /** Asks for the {@link UnmutatedEffects} so far. */
    public record AskEffects() {}

    /** A test as it is run against mutants, with the bounds past which it counts as endless. */
    public record BoundedTest(List<String> ids, long maxSteps, long maxNanos) {}

    /** Comes once before any {@link Attempt}, and raises the guard. */
    public record Prepare(List<BoundedTest> tests, UnmutatedEffects allowed) {}

    /** Runs tests with these mutants on until one does not pass, and is answered with {@link Attempted}. */
    public record Attempt(List<Integer> mutants, int[] tests) {}

    public enum Ending {
        PASSED,
        FAILED,
        /** It hung or ran out of memory, or the JVM ended. */
        BROKE_JVM,
        BLOCKED
    }

    /**
     * How an attempt went.
     *
     * @param test the one that did not pass, if that is known
     * @param unreached those that passed without reaching the mutant
     */
    public record Attempted(Ending ending, @Nullable Integer test, List<Integer> unreached) {}
}
