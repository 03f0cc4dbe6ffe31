package dev.assay.internal.agent;

import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Planting;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.mutation.CoveredMutant;
import dev.assay.internal.mutation.Mutant;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A gate's handle on the JVM that runs its subject, which is a service's or the test's own. Closing it restores that JVM. */
public final class SubjectJvm implements AutoCloseable {
    private static final int MOST_METHODS = 24;
    private static final Duration TIME_TO_FINISH = Duration.ofMillis(50);
    private static final Duration LEAST_REST = Duration.ofMillis(300);
    private static final Duration MOST_REST = Duration.ofSeconds(1);

    /** A method that the traffic runs, and how often for each request or cycle. */
    public record BusyMethod(String name, double callsEach) {}

    private final CheckContext context;
    private final AgentCalls agent;
    private final List<String> named;
    private final Optional<InPlaceAgent> own;
    private List<BusyMethod> busyMethods = List.of();
    private @Nullable Exception surveyFailure;
    private boolean mayBeDamaged;

    private SubjectJvm(CheckContext context, AgentCalls agent, List<String> named, Optional<InPlaceAgent> own) {
        this.context = context;
        this.agent = agent;
        this.named = named;
        this.own = own;
    }

    /** A check's own subject is in the test's JVM, so beside a service it would be passed over. */
    public static void validate(Settings settings) {
        if (settings.has(CommonKeys.SERVICE)) {
            settings.refuse(List.of(JavaKeys.SUBJECT), "belongs on the service");
        }
    }

    /** The JVM of the check's service, if that names a subject. */
    public static Optional<SubjectJvm> ofService(CheckContext context) throws IOException {
        Optional<RunningService> service =
                context.processes().service().filter(running -> running.agent().isPresent());
        // A service that has ended is a finding already.
        return service.isEmpty()
                ? Optional.empty()
                : AgentClient.in(service.get().agentFolder()).stream()
                        .findFirst()
                        .map(agent ->
                                new SubjectJvm(context, agent, service.get().subject(), Optional.empty()));
    }

    /** That of the check's service, or else the test's own. */
    public static Optional<SubjectJvm> of(CheckContext context) throws IOException, InterruptedException {
        return context.processes().service().isPresent() ? ofService(context) : ofTest(context);
    }

    /** The test's own JVM, if the check is written in Java and names a subject. */
    public static Optional<SubjectJvm> ofTest(CheckContext context) throws IOException, InterruptedException {
        if (context.caller().isEmpty() || !context.settings().has(JavaKeys.SUBJECT)) {
            return Optional.empty();
        }
        SubjectClasses subject =
                SubjectClasses.of(context, context.caller().get().classPath(), Optional.empty());
        InPlaceAgent own = InPlaceAgent.open(subject, false);
        ProbedJvm agent = own.agent();
        agent.startCheck();
        return Optional.of(new SubjectJvm(context, agent, subject.named(), Optional.of(own)));
    }

    static Inconclusive noClassMatches(List<String> named) {
        return new Inconclusive(
                "the 'subject' " + String.join(", ", named) + " matches no loaded class",
                "Name the packages of your own code, such as com.acme.");
    }

    /** Whether a fault that can write wrong data may be planted. */
    public boolean isDisposable() {
        return !SideEffectGuard.isWanted(context.settings());
    }

    /** For a gate that does not measure. A service has its line probes in such a check already. */
    public void probeLines() throws IOException {
        if (!agent.wasProbed()) {
            agent.probeLines();
        }
    }

    /** What has happened since the last call. It is nothing if the JVM has gone, which the requests show. */
    public RequestTrace takeTrace() {
        try {
            return agent.takeTrace();
        } catch (IOException gone) {
            return RequestTrace.NONE;
        }
    }

    /** The text constants in the methods that have run, less those that were given before. */
    public List<String> takeTexts() {
        try {
            return agent.takeTexts().constants();
        } catch (IOException gone) {
            return List.of();
        }
    }

    public LineCoverage coverage() throws IOException {
        return agent.coverage();
    }

    public long directMemory() throws IOException {
        return agent.directMemory();
    }

    /**
     * Runs some of the check's requests with line probes, apart from any measuring. That gives the check its coverage,
     * and its controls their methods. If it fails, only the controls are told, so that no finding is lost.
     *
     * @param traffic gives how many requests or cycles it ran
     */
    public void survey(Callable<Long> traffic) throws InterruptedException {
        context.display().progress("finding what the requests reach");
        context.deadline().restart();
        try (Closeable probes = agent::restore) {
            agent.probeLines();
            busyMethods = methodsRunBy(traffic);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            surveyFailure = e;
        }
    }

    /**
     * Some of the methods that the survey's traffic ran. Those that run once for each request come first, and of these
     * the outermost.
     *
     * @param leastCallsEach leaves out methods that run more rarely than this for each request
     * @throws Inconclusive if there is none
     */
    public List<BusyMethod> busyMethods(double leastCallsEach) throws IOException {
        if (surveyFailure != null) {
            throw new Inconclusive(
                    "the run that finds what the requests reach failed: " + surveyFailure.getMessage(),
                    "It comes after the measured run, so the subject must go on answering.");
        }
        List<BusyMethod> methods = busyMethods.stream()
                .filter(method -> method.callsEach() >= leastCallsEach)
                .sorted(Comparator.comparingLong(method -> Math.round(2 * Math.abs(Math.log(method.callsEach())))))
                .limit(MOST_METHODS)
                .toList();
        if (methods.isEmpty()) {
            throw neverRan();
        }
        return methods;
    }

    public boolean sawBusyMethods() {
        return !busyMethods.isEmpty();
    }

    /** Makes the check void unless its line probes have seen the subject run. */
    public void requireSubjectRan() throws IOException {
        if (!agent.hasRunSubject()) {
            throw neverRan();
        }
    }

    /** Observes with a fault in a method. It has no effect unless that method ran. */
    public <O> Planting<O> with(MethodFault fault, Callable<Planting<O>> observe) throws Exception {
        mayBeDamaged |= fault.kind() == MethodFault.Kind.THROW;
        agent.plant(fault);
        return unplanting(observe);
    }

    /** Sends each request once with no mutant, and gives the mutants that they reach, with the indices of those requests. */
    public <R> List<CoveredMutant> mutantsReachedBy(List<R> requests, Consumer<R> send) throws IOException {
        agent.surveyMutants();
        for (R request : requests) {
            startRequest();
            send.accept(request);
        }
        return agent.reachedMutants().likeliestFirst();
    }

    /** Observes with one of those mutants. It has no effect unless the mutant ran. */
    public <O> Planting<O> with(Mutant mutant, Callable<Planting<O>> observe) throws Exception {
        context.display().progress("mutant in " + mutant.place());
        mayBeDamaged = true;
        agent.plantMutant(mutant);
        return unplanting(observe);
    }

    /** Call it before each request that meets a mutant. */
    public void startRequest() throws IOException {
        agent.startRequest();
    }

    /** Takes out every probe. */
    public void restore() throws IOException {
        agent.restore();
    }

    /** A throw or a mutant may have left wrong data in a shared service. That ends, and the next check starts it again. */
    @Override
    public void close() throws IOException {
        if (own.isPresent()) {
            try (InPlaceAgent jvm = own.get()) {
                restore();
            }
        } else if (mayBeDamaged) {
            context.processes().service().filter(RunningService::isShared).ifPresent(RunningService::stop);
        }
    }

    private Inconclusive neverRan() throws IOException {
        return agent.subjectClasses() == 0
                ? noClassMatches(named)
                : new Inconclusive(
                        "the check runs no method of the 'subject' " + String.join(", ", named),
                        "Either something in front of your code answers, or 'subject' names the wrong packages.");
    }

    private <O> Planting<O> unplanting(Callable<Planting<O>> observe) throws Exception {
        Planting<O> seen;
        boolean ran;
        try {
            seen = observe.call();
        } finally {
            ran = unplant();
        }
        return ran || !(seen instanceof Planting.Planted) ? seen : Planting.noEffect("never ran");
    }

    private boolean unplant() throws IOException {
        try {
            return agent.unplant();
        } catch (SocketException ended) {
            // A throw may end the thread that kept the JVM alive.
            return mayBeDamaged;
        }
    }

    /** It leaves out the methods that run nearly as often at rest, as those of a timer do. */
    private List<BusyMethod> methodsRunBy(Callable<Long> traffic) throws Exception {
        agent.takeEntries();
        long started = System.nanoTime();
        long requests = Math.max(1, traffic.call());
        Thread.sleep(TIME_TO_FINISH.toMillis());
        Map<String, Integer> busy = agent.takeEntries().byMethod();
        long took = System.nanoTime() - started;
        long rest = Math.max(LEAST_REST.toNanos(), Math.min(took, MOST_REST.toNanos()));
        TimeUnit.NANOSECONDS.sleep(rest);
        Map<String, Integer> idle = agent.takeEntries().byMethod();
        return busy.entrySet().stream()
                .filter(method -> method.getValue() > 3.0 * idle.getOrDefault(method.getKey(), 0) * took / rest)
                .map(method -> new BusyMethod(method.getKey(), (double) method.getValue() / requests))
                .toList();
    }
}
