package dev.assay.contract.internal.server;

import static java.util.Objects.requireNonNull;

import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.spec.ContractKeys;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.guard.SideEffectGuard;
import dev.assay.internal.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each operation its turn, in an order that leaves the later ones what they need. */
final class ProbeRun {
    private static final int DEFAULT_CASES = 100;
    private static final int MAX_WITNESSES_TRIED = 20;

    private final ProbeSession session;
    private final List<Operation> operations;
    private final Map<String, OperationProber> probers = new LinkedHashMap<>();
    private final Map<ProbeOrder, List<Operation>> stages;
    private final ResourceStock stock;
    private final Optional<ExistingRecords> spared;
    private final UnsupportedMethodProbes otherMethods;
    private final ForeignProbes foreign;
    private final boolean checksUpdates;
    private final int cases;
    private int begun;

    ProbeRun(ProbeSession session, List<Operation> operations, Settings settings, boolean hasCredentials) {
        List<ServerFindingKind> ignored = settings.list(ContractKeys.IGNORE);
        this.session = session;
        this.operations = operations;
        operations.forEach(
                operation -> probers.put(operation.route(), new OperationProber(session, operation, this::doesHarm)));
        this.stages = operations.stream()
                .collect(Collectors.groupingBy(operation -> ProbeOrder.of(operation, session.paths(), hasCredentials)));
        boolean isDisposable = !SideEffectGuard.isWanted(settings);
        this.stock = new ResourceStock(session, this::prober, operations, isDisposable);
        this.spared = isDisposable ? Optional.empty() : Optional.of(new ExistingRecords(session, stock, this::prober));
        this.otherMethods =
                new UnsupportedMethodProbes(session, !ignored.contains(ServerFindingKind.UNSUPPORTED_METHOD));
        this.foreign = new ForeignProbes(
                session,
                stock,
                this::prober,
                ignored.contains(ServerFindingKind.FOREIGN_ACCESS) ? List.of() : settings.list(ContractKeys.PRIVATE));
        this.checksUpdates = !ignored.contains(ServerFindingKind.UPDATE_LOST);
        this.cases = settings.find(ContractKeys.CASES).orElse(DEFAULT_CASES);
    }

    Collection<OperationProber> probers() {
        return probers.values();
    }

    /**
     * Sends all that is to be sent, and gives a note if the last operation locked the user out.
     *
     * @throws Inconclusive if the run cannot go on
     */
    Optional<String> run(Optional<GuidedRequests> guided) {
        try {
            prepare();
            run(ProbeOrder.FILLING);
            run(ProbeOrder.READING);
            session.paths().all().forEach(new LifecycleProbes(session, stock, this::prober, otherMethods)::of);
            run(ProbeOrder.CHANGING);
            Stream.of(ProbeOrder.FILLING, ProbeOrder.READING, ProbeOrder.CHANGING)
                    .flatMap(stage -> in(stage).stream())
                    .forEach(this::tryOtherMethods);
            guided.ifPresent(more -> more.run(repeatable(), cases));
            run(ProbeOrder.DELETING);
            run(ProbeOrder.ON_THE_LOGIN);
            return Optional.empty();
        } catch (LoginGuard.LockedOut lockedOut) {
            if (begun < operations.size()) {
                throw new Inconclusive(
                        String.valueOf(lockedOut.getMessage()),
                        "List that operation under 'exclude', or test it in a check of its own.");
            }
            return Optional.ofNullable(lockedOut.getMessage());
        }
    }

    Optional<Doubt> doubt() {
        return foreign.doubt();
    }

    /** Requests that can be sent again and again: each operation's fullest success, and then those that were kept. */
    Stream<ProbeRequest> replays(List<ProbeRequest> kept) {
        session.paths().all().forEach(stock::dropGone);
        List<GuidedRequests.Target> targets = repeatable();
        Set<Operation> repeatable = targets.stream()
                .map(target -> target.prober().operation())
                .collect(Collectors.toCollection(() -> Collections.newSetFromMap(new IdentityHashMap<>())));
        return Stream.concat(
                targets.stream()
                        .flatMap(target -> target
                                .prober()
                                .fullest()
                                .flatMap(success -> target.prober()
                                        .permitted(UserValues.applied(
                                                success.probe().input(),
                                                target.resources().known())))
                                .stream()),
                kept.stream()
                        .filter(probe -> probe.intent() == ProbeRequest.Intent.VALID
                                || probe.intent() == ProbeRequest.Intent.INVALID)
                        .filter(probe -> repeatable.contains(probe.operation())));
    }

    /** The operations that neither delete nor touch the login. */
    private List<GuidedRequests.Target> repeatable() {
        List<GuidedRequests.Target> targets = new ArrayList<>();
        for (ProbeOrder stage : List.of(ProbeOrder.FILLING, ProbeOrder.READING, ProbeOrder.CHANGING)) {
            for (Operation operation : in(stage)) {
                if (prober(operation).isAnswering()) {
                    OperationTargets resources = new OperationTargets(session, stock, prober(operation));
                    resources.choose();
                    targets.add(new GuidedRequests.Target(prober(operation), resources));
                }
            }
        }
        return targets;
    }

    /** Plain resources are made before any odd request can get in their way. */
    private void prepare() {
        in(ProbeOrder.READING).stream()
                .filter(read -> !read.path().contains("{"))
                .limit(MAX_WITNESSES_TRIED)
                .takeWhile(any -> session.sender().login().wantsWitness())
                .forEach(read -> prober(read).plain(Map.of()).ifPresent(prober(read)::send));
        session.paths().all().forEach(stock::at);
    }

    private void run(ProbeOrder stage) {
        if (stage == ProbeOrder.READING) {
            stock.forgetFailures();
        }
        for (Operation operation : in(stage)) {
            session.sender().login().refresh();
            begun++;
            OperationProber prober = prober(operation);
            OperationTargets targets = new OperationTargets(session, stock, prober);
            targets.choose();
            try {
                foreign.of(prober, targets);
                checkUpdates(prober, targets);
            } catch (Discard impossible) {
                // The sequence says so.
            }
            new ProbeSequence(session, prober, targets, cases, stage == ProbeOrder.ON_THE_LOGIN).run();
            session.sender()
                    .login()
                    .harmOf(operation)
                    .ifPresent(harm -> prober.gap(harm + ", so it got only a few requests"));
            if (stage == ProbeOrder.DELETING || stage == ProbeOrder.ON_THE_LOGIN) {
                tryOtherMethods(operation);
            }
        }
    }

    private void checkUpdates(OperationProber prober, OperationTargets targets) {
        boolean isOwn =
                targets.isOwned() || session.paths().of(prober.operation()).isEmpty();
        if (checksUpdates && isOwn && !prober.operation().isSafe()) {
            MemberUpdates.of(session, this::prober, prober, targets.known())
                    .filter(any -> prober.success().isPresent()
                            || prober.search().accepted(targets.known()).isPresent())
                    // The search may have found another kind of request.
                    .flatMap(any -> MemberUpdates.of(session, this::prober, prober, targets.known()))
                    .ifPresent(updates -> new UpdateProbes(
                                    session, updates, prober(updates.read().operation()))
                            .run());
        }
    }

    private boolean doesHarm(OperationProber prober, ProbeRequest probe) {
        return spared.isPresent() && spared.get().wouldChangeOne(prober, probe);
    }

    private void tryOtherMethods(Operation operation) {
        prober(operation).success().map(ProbeExchange::probe).ifPresent(otherMethods::onSuccess);
    }

    private List<Operation> in(ProbeOrder stage) {
        // The origin of a link goes before its target.
        return stages.getOrDefault(stage, List.of()).stream()
                .sorted(stage.within()
                        .thenComparing(operation ->
                                session.links().targetsOf(operation).isEmpty()))
                .toList();
    }

    private OperationProber prober(Operation operation) {
        return requireNonNull(probers.get(operation.route()));
    }
}
