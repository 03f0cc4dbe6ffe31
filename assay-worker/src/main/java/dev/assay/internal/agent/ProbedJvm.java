package dev.assay.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.coverage.LineProbes;
import dev.assay.internal.coverage.SubjectFiles;
import dev.assay.internal.mutation.LoadedClasses;
import dev.assay.internal.mutation.LoadedMutants;
import dev.assay.internal.mutation.Mutant;
import dev.assay.internal.mutation.MutantRun;
import dev.assay.internal.mutation.MutationOperator;
import dev.assay.internal.mutation.ProbedRun;
import dev.assay.internal.mutation.Probes;
import java.lang.instrument.Instrumentation;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The agent's work, in the JVM that runs the subject. At any time it has line probes in it, or one fault, or nothing. */
final class ProbedJvm implements AgentCalls {
    private final SubjectClasses subject;
    private final LoadedClasses loaded;
    private final ReachedLines lines = new ReachedLines();
    private boolean hasLineProbes;
    private boolean wasProbed;
    private boolean hasReadFiles;
    private @Nullable PlantedMethodFault fault;
    private @Nullable LoadedMutants mutants;
    private @Nullable ProbedRun pass;

    ProbedJvm(SubjectClasses subject, LoadedClasses loaded) {
        this.subject = subject;
        this.loaded = loaded;
    }

    /** For a JVM that has yet to load the subject. It has probes from the start, to see what starting runs. */
    static ProbedJvm ofService(Instrumentation instrumentation, List<String> named) {
        SubjectClasses subject = new SubjectClasses(named, "", List.of(), List.of());
        ClassLoader own = ProbedJvm.class.getClassLoader();
        ProbedJvm jvm = new ProbedJvm(
                subject,
                new LoadedClasses(
                        instrumentation,
                        (name, loader, domain) -> subject.isNamed(name) && !isProxy(name) && !loader.equals(own)));
        jvm.probeLines();
        return jvm;
    }

    /** Spring and its like make subclasses at run time, in the package of the class that they extend. */
    static boolean isProxy(String className) {
        return className.contains("$$") || className.contains("$HibernateProxy") || className.contains(".$Proxy");
    }

    @Override
    public int subjectClasses() {
        return loaded.all().size();
    }

    @Override
    public boolean hasRunSubject() {
        return !lines.classesRun().isEmpty();
    }

    @Override
    public void endStartUp() {
        lines.endStartUp();
    }

    @Override
    public void startCheck() {
        lines.startCheck();
        LineProbes.takeThrown();
        wasProbed = false;
    }

    @Override
    public void probeLines() {
        if (!hasLineProbes) {
            restore();
            loaded.rewrite(name -> true, lines.table()::withProbes);
        }
        hasLineProbes = true;
        wasProbed = true;
    }

    @Override
    public boolean wasProbed() {
        return wasProbed;
    }

    @Override
    public void restore() {
        if (fault != null || mutants != null) {
            Probes.listen(null);
        }
        loaded.restore();
        hasLineProbes = false;
        LineProbes.takeThrown();
        fault = null;
        mutants = null;
        pass = null;
    }

    @Override
    public RequestTrace takeTrace() {
        return new RequestTrace(
                lines.takeNewLines(),
                Optional.ofNullable(LineProbes.takeThrown())
                        .flatMap(thrown -> RequestTrace.Thrown.of(thrown, subject::isNamed))
                        .orElse(null));
    }

    @Override
    public Entries takeEntries() {
        return new Entries(lines.takeEntries());
    }

    @Override
    public Texts takeTexts() {
        return new Texts(lines.takeTexts());
    }

    @Override
    public LineCoverage coverage() {
        if (!hasReadFiles) {
            hasReadFiles = true;
            new SubjectFiles(name -> subject.isNamed(name) && !isProxy(name), lines.table()::addUnloaded)
                    .readAround(loaded.all());
        }
        return lines.coverage();
    }

    @Override
    public void plant(MethodFault planted) {
        loaded.rewrite(planted.className()::equals, (name, bytes) -> LoadedMutants.withEntryProbes(bytes));
        hasLineProbes = false;
        fault = new PlantedMethodFault(planted);
        Probes.listen(fault);
    }

    @Override
    public void surveyMutants() {
        mutants = new LoadedMutants(loaded, lines.classesRun()::contains, name -> false, MutationOperator.STEADY);
        hasLineProbes = false;
        pass = mutants.survey();
    }

    @Override
    public void startRequest() {
        requireNonNull(pass).startCase();
    }

    @Override
    public ReachedMutants reachedMutants() {
        return new ReachedMutants(requireNonNull(mutants).survey().reached());
    }

    @Override
    public void plantMutant(Mutant mutant) {
        pass = requireNonNull(mutants).plant(mutant);
    }

    @Override
    public boolean unplant() {
        boolean ran = pass instanceof MutantRun run ? run.tookEffect() : fault != null && fault.tookEffect();
        if (mutants == null) {
            restore();
        } else {
            pass = mutants.unplant();
        }
        return ran;
    }

    @Override
    public long directMemory() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getTotalCapacity)
                .sum();
    }
}
