package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.ApiModel;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.ModelGaps;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.spec.BaseUrl;
import dev.assay.contract.internal.spec.ContractKeys;
import dev.assay.contract.internal.spec.OperationSelector;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.contract.internal.spec.ValuesNames;
import dev.assay.contract.internal.values.MessageGenerator;
import dev.assay.experiment.Control;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Experiment;
import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Judgement;
import dev.assay.internal.agent.SubjectJvm;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.http.Url;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Sends a running server the suite that its model implies. */
public final class ServerExperiment implements Experiment<ServerObservation>, AutoCloseable {
    private final CheckContext context;
    private final ExchangeRules rules;
    private final ServerJudge judge;
    private final ProbeSession session;
    private final ProbeRun run;
    private final Function<Url, ProbeSender> senderTo;
    private final List<String> gaps = new ArrayList<>();
    private final Supplier<ProbeSender> impatientSender;
    private Optional<ResponseRelay> relay = Optional.empty();
    private Optional<SubjectJvm> jvm = Optional.empty();
    private Optional<RequestReach> reach = Optional.empty();

    public ServerExperiment(CheckContext context, ApiModel model) {
        Settings settings = context.settings();
        validate(model, settings);
        this.context = context;
        this.rules = new ExchangeRules(model.protocol(), Set.copyOf(settings.list(ContractKeys.IGNORE)));
        Url url = BaseUrl.of(context, model);
        RequestScope scope = new RequestScope(model, settings);
        RequestCredentials credentials = new RequestCredentials(model, context, url);
        CurlCommand curl = new CurlCommand(url.toString(), credentials, context.secrets());
        this.judge = new ServerJudge(
                new ServerFindings(
                        rules,
                        curl,
                        context.secrets(),
                        settings.map(CommonKeys.KNOWN).keySet()),
                model.basePath());
        List<Operation> operations = scope.selected().stream()
                .map(operation -> without(operation, field -> credentials.supplies(field) || scope.forbids(field)))
                .toList();
        if (operations.isEmpty()) {
            throw new Inconclusive(
                    "there is no operation to test", "Give the model some paths, or exclude fewer of them.");
        }
        this.senderTo = server -> new ProbeSender(context, server, scope, credentials, rules);
        Duration patience =
                Collections.min(List.of(settings.get(ContractKeys.REQUEST_TIMEOUT), ServerMutants.TIME_TO_ANSWER));
        this.impatientSender = () -> new ProbeSender(
                context.with(settings.with(ContractKeys.REQUEST_TIMEOUT, patience)), url, scope, credentials, rules);
        ResourcePaths paths = new ResourcePaths(model.protocol(), scope, operations);
        this.session = new ProbeSession(
                model.protocol(),
                new MessageGenerator(
                                scope,
                                Direction.REQUEST,
                                ContractKeys.style(settings),
                                context.deadline()::requireTimeLeft)
                        .withExamples(),
                scope,
                senderTo.apply(url),
                new UserValues(context),
                paths,
                new ModelLinks(model.protocol(), paths, operations),
                new ResourceReferences(paths),
                context.seed());
        this.run = new ProbeRun(session, operations, settings, credentials.areGiven());
        gaps.addAll(ModelGaps.of(model, operations));
    }

    /**
     * Refuses settings that name what the model lacks.
     *
     * @throws UsageException at the key
     */
    public static void validate(ApiModel model, Settings settings) {
        OperationSelector.selected(model.operations(), settings);
        settings.list(ContractKeys.PRIVATE)
                .forEach(glob -> OperationSelector.required(model.operations(), glob, settings, ContractKeys.PRIVATE));
        RequestCredentials.validate(model, settings);
        ValuesNames.validate(model, settings);
    }

    @Override
    public ServerObservation observe() throws IOException, InterruptedException {
        jvm = SubjectJvm.of(context);
        reach = jvm.isPresent() ? Optional.of(new RequestReach(jvm.get())) : Optional.empty();
        session.sender().traceWith(reach);
        long started = System.nanoTime();
        List<String> notes = new ArrayList<>();
        Optional<Doubt> doubt;
        boolean wasStopped = false;
        try {
            run.run(reach.map(lines -> new GuidedRequests(session, lines, context.settings())))
                    .ifPresent(notes::add);
            doubt = run.doubt()
                    .or(() -> context.settings()
                            .find(ContractKeys.MIN_COVERAGE)
                            .flatMap(wanted -> reach.flatMap(lines -> lines.shortOf(wanted))));
        } catch (Inconclusive stop) {
            doubt = Optional.of(stop.doubt());
            wasStopped = true;
        }
        ProbeSender sender = session.sender();
        if (session.scope().isRestricted() && !rules.ignored().contains(ServerFindingKind.UNSUPPORTED_METHOD)) {
            notes.add("unsupported methods were not tried, as only the chosen operations may be sent");
        }
        if (sender.wasOverloaded()) {
            notes.add("a read failed beside others and not alone, so the rest were sent one at a time");
        }
        run.probers().forEach(prober -> gaps.addAll(prober.gaps()));
        List<ServerObservation.Reach> reached =
                run.probers().stream().map(OperationProber::reach).toList();
        context.display().exhibit(ServerExhibits.of(reached));
        reach.map(RequestReach::exhibit).ifPresent(context.display()::exhibit);
        sender.traceWith(Optional.empty());
        return new ServerObservation(
                reached,
                sender.flawed(),
                !wasStopped && sender.redirectsAreAWall(),
                sender.requests(),
                (System.nanoTime() - started) / 1e9,
                notes,
                sender.login().renewals(),
                wasStopped,
                doubt.stream().toList());
    }

    @Override
    public Judgement judge(ServerObservation observation) {
        return ModelGaps.named(judge.judge(observation), gaps);
    }

    @Override
    public List<Control<ServerObservation>> controls(ServerObservation observation) throws Exception {
        relay = Optional.of(new ResponseRelay(session.sender(), senderTo));
        List<Control<ServerObservation>> outside =
                new ServerControls(session.protocol(), rules, observation, relay.get()).controls(run.probers());
        if (jvm.isEmpty()) {
            return outside;
        }
        jvm.get().requireSubjectRan();
        if (!jvm.get().isDisposable()) {
            return ServerMutants.unproven(outside, "no mutant was planted, since 'disposable' is not set");
        }
        relay.get().reuseAllAnswers();
        try (ProbeSender sender = impatientSender.get()) {
            return new ServerMutants(
                            context,
                            jvm.get(),
                            rules,
                            sender,
                            run.replays(reach.orElseThrow().kept()))
                    .addTo(outside, observation);
        } catch (LoginGuard.LockedOut lockedOut) {
            return ServerMutants.unproven(outside, "no mutant was caught before " + lockedOut.getMessage());
        }
    }

    @Override
    public void close() throws IOException {
        relay.ifPresent(ResponseRelay::close);
        session.sender().close();
        if (jvm.isPresent()) {
            jvm.get().close();
        }
    }

    private static Operation without(Operation operation, Predicate<MessageField> unwanted) {
        return operation.taking(operation.inputs().stream()
                .map(layout -> layout.keeping(unwanted.negate()))
                .toList());
    }
}
