package dev.assay.load.internal;

import dev.assay.experiment.Control;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Planting;
import dev.assay.internal.agent.MethodFault;
import dev.assay.internal.agent.SubjectJvm;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.keys.RequestKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Formats;
import dev.assay.load.internal.generator.LoadGenerator;
import dev.assay.load.internal.generator.LoadTarget;
import dev.assay.load.internal.generator.LoadWindow;
import dev.assay.load.internal.generator.ThreadsAndConnections;
import dev.assay.load.internal.judge.LoadJudge;
import dev.assay.load.internal.judge.Quantile;
import dev.assay.load.internal.judge.RequestBudget;
import dev.assay.load.internal.judge.WindowJudge;
import dev.assay.load.internal.observation.LoadObservation;
import dev.assay.load.internal.observation.WindowFigures;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The controls inside the subject: a delay, and a throw, in a method that the requests run. */
final class MethodControls implements AutoCloseable {
    private static final double MARGIN = 1.1;
    private static final Duration BURST = Duration.ofMillis(200);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(2);
    private static final LoadWindow SURVEY = LoadWindow.burst(Duration.ofSeconds(2), 200);
    private static final int CONNECTIONS = 2;
    private static final int FEW_CALLS = 8;
    private static final int MOST_FAILURES = 1_000;
    private static final int TRIES = 5;

    /** The target sends only the requests that the budget holds for. */
    private record Budget(String name, long nanos, Predicate<Finding> findings, LoadTarget target) {}

    private final Settings settings;
    private final LoadTarget target;
    private final SubjectJvm jvm;
    private final Duration timeout;

    private MethodControls(Settings settings, LoadTarget target, SubjectJvm jvm) {
        this.settings = settings;
        this.target = target;
        this.jvm = jvm;
        this.timeout = new LoadPlan(settings).requestTimeout();
    }

    /** If the check has a subject, sends a few more requests to learn what they run there. Call it after measuring. */
    static Optional<MethodControls> afterSurvey(CheckContext context, LoadTarget target)
            throws IOException, InterruptedException {
        Optional<MethodControls> controls =
                SubjectJvm.of(context).map(jvm -> new MethodControls(context.settings(), target, jvm));
        if (controls.isPresent()) {
            try {
                controls.get()
                        .jvm
                        .survey(() -> controls.get().run(target, SURVEY).total().requests());
            } catch (InterruptedException e) {
                controls.get().close();
                throw e;
            }
        }
        return controls;
    }

    @Override
    public void close() throws IOException {
        jvm.close();
    }

    /** The throw goes last, since the service may not get over it. */
    List<Control<LoadObservation>> addTo(List<Control<LoadObservation>> others, WindowFigures real)
            throws IOException, InterruptedException {
        List<SubjectJvm.BusyMethod> methods = jvm.busyMethods(0);
        List<Control<LoadObservation>> controls = new ArrayList<>(others);
        delay(methods, real).ifPresent(controls::add);
        if (jvm.isDisposable()) {
            thrown(methods, real).ifPresent(controls::add);
        } else {
            controls.replaceAll(control -> control.unproven("no throw was planted, since 'disposable' is not set"));
        }
        return controls;
    }

    /** For the tightest budget that a short run keeps. */
    private Optional<Control<LoadObservation>> delay(List<SubjectJvm.BusyMethod> ofAll, WindowFigures real)
            throws IOException, InterruptedException {
        for (Budget budget : budgets(real)) {
            double nanos = MARGIN * budget.nanos();
            if (nanos >= Math.min(timeout.toNanos(), LONGEST_DELAY.toNanos())
                    || !isKeptWithNoFault(budget.target(), budget.findings())) {
                continue;
            }
            Duration length = BURST.plusNanos(Math.round(2 * nanos));
            List<SubjectJvm.BusyMethod> methods =
                    budget.target().leftOut().isEmpty() ? ofAll : methodsRunBy(budget.target());
            List<Fault<LoadObservation>> faults = methods.stream()
                    .map(method -> {
                        MethodFault fault = new MethodFault(
                                MethodFault.Kind.DELAY,
                                method.name(),
                                nanos / Math.max(1, Math.floor(method.callsEach())));
                        return fault(
                                "a delay of " + Formats.nanos(fault.size()) + " in " + fault.place() + ", for "
                                        + budget.name(),
                                fault,
                                budget.target(),
                                LoadWindow.burst(length, requestsFor(FEW_CALLS, method)),
                                budget.findings());
                    })
                    .toList();
            if (!faults.isEmpty()) {
                return Optional.of(Control.anyOf(
                        faults, "The answers do not wait for your code. Send requests whose answers do."));
            }
        }
        return Optional.empty();
    }

    /** None if the framework answers these requests by itself, as it does a health check. */
    private List<SubjectJvm.BusyMethod> methodsRunBy(LoadTarget part) throws IOException, InterruptedException {
        jvm.survey(() -> run(part, SURVEY).total().requests());
        return jvm.sawBusyMethods() ? jvm.busyMethods(0) : List.of();
    }

    private Optional<Control<LoadObservation>> thrown(List<SubjectJvm.BusyMethod> methods, WindowFigures real)
            throws InterruptedException {
        long failures = RequestBudget.of(settings, RequestKeys.MAX_ERRORS, real).stream()
                .mapToLong(budget -> budget.limit().allowed(0) + 1)
                .max()
                .orElse(1);
        Predicate<Finding> errors = Fault.ofKind(WindowJudge.ERRORS);
        List<Fault<LoadObservation>> faults = methods.stream()
                .map(method -> {
                    MethodFault fault = new MethodFault(MethodFault.Kind.THROW, method.name(), 0);
                    return fault(
                            "a throw in " + fault.place(),
                            fault,
                            target,
                            LoadWindow.burst(
                                    timeout,
                                    requestsFor(2 * failures * real.tallies().size() + FEW_CALLS, method)),
                            errors);
                })
                .toList();
        return failures <= MOST_FAILURES && isKeptWithNoFault(target, errors)
                ? Optional.of(Control.anyOf(
                        faults,
                        "The service still gives the expected answer when your code throws. Add 'expect-body', or allow"
                                + " fewer errors."))
                : Optional.empty();
    }

    private List<Budget> budgets(WindowFigures real) {
        return Stream.of(Quantile.values())
                .flatMap(quantile -> quantile.budgets(settings, real).stream()
                        .map(budget -> new Budget(
                                budget.toString(),
                                budget.limit().toNanos(),
                                budget.findings(quantile.toString()),
                                target.sendingOnly(budget.names()))))
                .sorted(Comparator.comparingLong(Budget::nanos))
                .toList();
    }

    private static long requestsFor(long calls, SubjectJvm.BusyMethod method) {
        return (long) Math.ceil(calls / Math.min(1, method.callsEach()));
    }

    private Fault<LoadObservation> fault(
            String description, MethodFault fault, LoadTarget sent, LoadWindow load, Predicate<Finding> expected) {
        return Fault.planting(
                description,
                Fault.Site.SUBJECT,
                () -> {
                    Callable<Planting<LoadObservation>> observe =
                            () -> Planting.planted(LoadObservation.of(run(sent, load)));
                    Planting<LoadObservation> first = jvm.with(fault, observe);
                    if (fault.kind() != MethodFault.Kind.DELAY || !shows(first, expected)) {
                        return first;
                    }
                    // Among many methods, noise alone would break a tight budget once.
                    return isKeptWithNoFault(sent, expected)
                            ? jvm.with(fault, observe)
                            : Planting.noEffect("could not be told from noise");
                },
                expected);
    }

    private boolean shows(Planting<LoadObservation> seen, Predicate<Finding> broken) {
        return seen instanceof Planting.Planted<LoadObservation> planted
                && new LoadJudge(settings)
                        .judge(planted.observation()).findings().stream().anyMatch(broken);
    }

    /** A short run is noisy, and a catch that it causes by itself would show nothing. */
    private boolean isKeptWithNoFault(LoadTarget sent, Predicate<Finding> broken) throws InterruptedException {
        for (int attempt = 0; attempt < TRIES; attempt++) {
            if (!shows(Planting.planted(LoadObservation.of(run(sent, LoadWindow.burst(BURST, FEW_CALLS)))), broken)) {
                return true;
            }
        }
        return false;
    }

    private WindowFigures run(LoadTarget sent, LoadWindow load) throws InterruptedException {
        try (LoadGenerator generator =
                LoadGenerator.open(sent, new ThreadsAndConnections(1, CONNECTIONS, false, 1, timeout))) {
            return generator.run(load);
        }
    }
}
