package dev.assay.internal.mutation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a check's cases, as the probes see it. What runs before the first case is set-up, and does not count. */
public abstract sealed class ProbedRun implements Probes.Listener permits CoverageRun, MutantRun {
    private static final StackWalker STACK = StackWalker.getInstance();
    private static final int TURNS_MARGIN = 20;
    private static final int SPARE_TURNS = 100_000;

    private final ProbedClasses classes;
    private final Predicate<String> instrumentedElsewhere;
    private final ThreadLocal<Boolean> spoiling = ThreadLocal.withInitial(() -> false);
    private volatile int currentCase = -1;
    private volatile @Nullable Thread caseThread;
    // Threads may lose each other's counts, which a rough limit can bear.
    private long turns;
    private long mostTurns;

    ProbedRun(ProbedClasses classes, Predicate<String> instrumentedElsewhere) {
        this.classes = classes;
        this.instrumentedElsewhere = instrumentedElsewhere;
    }

    /** Call it before each case or test. */
    public synchronized void startCase() {
        mostTurns = mostTurns();
        turns = 0;
        caseThread = Thread.currentThread();
        currentCase++;
    }

    public boolean isSubject(String className) {
        return classes.isSubject(className) || instrumentedElsewhere.test(className);
    }

    /** The place of the test's assertion at a frame, if there is one. */
    public Optional<String> assertionAt(StackTraceElement frame) {
        return Optional.of(AssertionProbeInserter.place(frame.getClassName(), frame.getLineNumber()))
                .filter(classes::isAssertion);
    }

    /** Ends this pass, and starts one over the same classes that looks for the wanted mutants. */
    public CoverageRun thenSurvey(Set<MutationOperator> operators, Predicate<Mutant> wanted) {
        CoverageRun next = new CoverageRun(classes, operators, wanted, instrumentedElsewhere);
        Probes.listen(next);
        return next;
    }

    /** Ends this pass, and starts one over the same classes with a mutant that is switchable. */
    public MutantRun thenPlant(Mutant mutant, long maxTurns) {
        MutantRun next = new MutantRun(classes, mutant, maxTurns, instrumentedElsewhere);
        Probes.listen(next);
        return next;
    }

    ProbedClasses classes() {
        return classes;
    }

    /** How many loop turns a mutant may take in a case before it counts as endless. */
    public long turnsAllowed() {
        return TURNS_MARGIN * mostTurns() + SPARE_TURNS;
    }

    /** The most loop turns that one case took. */
    long mostTurns() {
        return currentCase < 0 ? 0 : Math.max(mostTurns, turns);
    }

    /** Negative until the first case. */
    int currentCase() {
        return currentCase;
    }

    boolean isOnCaseThread() {
        return Thread.currentThread().equals(caseThread);
    }

    long countTurn() {
        return ++turns;
    }

    /** Whether the calling thread is running a case, and not working out a wrong value. */
    boolean isInCase() {
        return currentCase >= 0 && !spoiling.get();
    }

    /** Making a wrong value may call back into the subject, and those calls are not the check's. */
    Optional<Object> wrongResult(Object value, String declaredType, MutationOperator operator) {
        spoiling.set(true);
        try {
            return ReturnValueMutator.ofResult(value, declaredType, operator);
        } finally {
            spoiling.set(false);
        }
    }

    /**
     * The method through which the check entered the subject on this thread. There is none below a generator, which is
     * not the check, or below a class's initialiser, which runs only once.
     */
    Optional<String> entryMethod() {
        List<StackWalker.StackFrame> frames = STACK.walk(Stream::toList);
        return frames.stream()
                        .anyMatch(
                                frame -> frame.getMethodName().equals("<clinit>") || isGenerator(frame.getClassName()))
                ? Optional.empty()
                : frames.stream()
                        .filter(frame -> isSubject(frame.getClassName()))
                        .reduce((inner, outer) -> outer)
                        .map(frame -> frame.getClassName() + "." + frame.getMethodName());
    }

    /** Jazzer makes the typed parameters of a fuzz target. */
    public static boolean isGenerator(String className) {
        return className.startsWith("dev.assay.gen.") || className.startsWith("com.code_intelligence.jazzer.mutation.");
    }
}
