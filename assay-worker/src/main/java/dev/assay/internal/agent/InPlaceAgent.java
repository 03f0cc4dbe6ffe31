package dev.assay.internal.agent;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.mutation.JacocoArtefacts;
import dev.assay.internal.mutation.LoadedClasses;
import dev.assay.internal.mutation.LoadedMutants;
import dev.assay.internal.mutation.MutationOperator;
import dev.assay.internal.mutation.Probes;
import dev.assay.internal.worker.WorkerAgent;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The agent in the test's own JVM. Probes have one listener, so checks take turns at it. */
public final class InPlaceAgent implements AutoCloseable {
    private static final ReentrantLock TURN = new ReentrantLock();

    private final SubjectClasses subject;
    private final Set<String> subjectClasses = ConcurrentHashMap.newKeySet();
    private final LoadedClasses loaded;

    private InPlaceAgent(SubjectClasses subject, Instrumentation instrumentation, boolean withTests) {
        this.subject = subject;
        this.loaded = new LoadedClasses(
                instrumentation,
                (name, loader, domain) ->
                        (isSubject(name, domain) || (withTests && isInTestOutput(domain))) && seesProbes(loader));
    }

    /**
     * Waits for its turn. Close it on the same thread.
     *
     * @param withTests whether the test's own classes may be rewritten too
     * @throws Inconclusive if this JVM takes no agent
     */
    public static InPlaceAgent open(SubjectClasses subject, boolean withTests) throws InterruptedException {
        Instrumentation instrumentation = WorkerAgent.load()
                .orElseThrow(() -> new Inconclusive(
                        "the test's JVM takes no agent, so no fault can be planted in its 'subject'",
                        "Run it with -XX:+EnableDynamicAgentLoading, and with Assay on the system class path."
                                + " Or drop 'subject'."));
        TURN.lockInterruptibly();
        return new InPlaceAgent(subject, instrumentation, withTests);
    }

    /**
     * Puts in the probes for mutants.
     *
     * @throws Inconclusive if no class of the subject is loaded
     */
    public LoadedMutants mutants(Set<MutationOperator> operators) {
        if (loaded.all().stream().map(Class::getName).noneMatch(subjectClasses::contains)) {
            throw SubjectJvm.noClassMatches(subject.named());
        }
        return new LoadedMutants(loaded, subjectClasses::contains, name -> true, operators);
    }

    /** Replaces all of these classes until it is closed, or else none, and says which. */
    boolean replace(Map<String, byte[]> classes) {
        try {
            // One that was first loaded in its changed form might not change back.
            for (String name : classes.keySet()) {
                Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            }
        } catch (ClassNotFoundException added) {
            return false;
        }
        boolean taken = loaded.rewrite(
                classes::containsKey,
                (name, now) -> JacocoArtefacts.withMembersOf(now, classes.getOrDefault(name, now)));
        if (!taken) {
            loaded.restore();
        }
        return taken;
    }

    ProbedJvm agent() {
        return new ProbedJvm(subject, loaded);
    }

    @Override
    public void close() {
        try {
            loaded.close();
        } finally {
            TURN.unlock();
        }
    }

    private boolean isSubject(String className, @Nullable ProtectionDomain domain) {
        boolean isSubject = subject.isNamed(className)
                && !ProbedJvm.isProxy(className)
                && !SubjectClasses.isTooling(className)
                && subject.rankOf(className, ClassPath.sourceOf(domain).orElse(Path.of("")))
                        .isPresent();
        if (isSubject) {
            subjectClasses.add(className);
        }
        return isSubject;
    }

    private boolean isInTestOutput(@Nullable ProtectionDomain domain) {
        return ClassPath.sourceOf(domain).filter(subject.testOutput()::contains).isPresent();
    }

    private static boolean seesProbes(ClassLoader loader) {
        return Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
                .anyMatch(Probes.class.getClassLoader()::equals);
    }
}
