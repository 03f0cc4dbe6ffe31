package dev.assay.contract.internal.server;

import static java.util.Objects.requireNonNull;

import dev.assay.contract.http.Response;
import dev.assay.contract.internal.model.MemberPath;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.model.WireProtocol;
import dev.assay.contract.internal.server.ExchangeRules.Flaw;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.contract.internal.values.MessageLeaf;
import dev.assay.experiment.Control;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Finding;
import dev.assay.internal.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The faults for a running server. No fault is screened: if the model lets one through, it is missed. */
record ServerControls(WireProtocol protocol, ExchangeRules rules, ServerObservation observation, ResponseRelay relay) {
    private static final String REMEDY = "Turn fewer kinds of finding off.";
    private static final String UNPROVEN = "no bug was planted in the server; add 'defects'";
    private static final int MAX_MEMBERS_OF_ONE_RESPONSE = 4;
    private static final int MAX_MEMBERS = 24;
    private static final int UNLISTED_STATUS = 418;
    private static final int SERVER_ERROR = 599;

    List<Control<ServerObservation>> controls(Collection<OperationProber> probers) {
        List<ProbeExchange> successes =
                probers.stream().flatMap(prober -> prober.fullest().stream()).toList();
        ProbeExchange first = successes.get(0);
        // A model whose responses hold nothing that could be wrong still has its statuses.
        List<Fault<ServerObservation>> inResponses = Stream.concat(
                        successes.stream().flatMap(this::inMembers).limit(MAX_MEMBERS),
                        Stream.of(inStatus(first, UNLISTED_STATUS), inStatus(first, SERVER_ERROR)))
                .toList();
        List<Control<ServerObservation>> controls = new ArrayList<>();
        controls.add(Control.anyOf(inResponses, REMEDY)
                .withSetUp(() -> observation.showing(relay.deliver(first.probe(), first.response())))
                .unproven(UNPROVEN));
        // A server that refuses no request for its form has no way to show that one was altered.
        List<Flaw> seen = observation.flaws(rules);
        probers.stream()
                .flatMap(prober -> prober.refusal().stream())
                .map(refusal ->
                        new ProbeExchange(refusal.probe().meant(ProbeRequest.Intent.VALID), refusal.response(), ""))
                .filter(relabelled -> rules.flawsOf(relabelled).stream()
                        .anyMatch(flaw -> flaw.kind() == ServerFindingKind.VALID_REJECTED && !seen.contains(flaw)))
                .findFirst()
                .ifPresent(relabelled -> controls.add(Control.of(inRequest(relabelled), REMEDY)));
        return controls;
    }

    /** The judge takes the request for a valid one, as it would if the member had been changed on the way. */
    private Fault<ServerObservation> inRequest(ProbeExchange relabelled) {
        return Fault.of(
                "an altered " + requireNonNull(relabelled.probe().broken()).path() + " in a recorded request",
                Fault.Site.OBSERVATION,
                () -> Optional.of(observation.showing(relabelled)),
                ofKind(ServerFindingKind.VALID_REJECTED));
    }

    private Stream<Fault<ServerObservation>> inMembers(ProbeExchange real) {
        return real.output(protocol).stream()
                .flatMap(output -> MessageLeaf.in(output).stream())
                .map(MessageLeaf::path)
                .filter(path -> !path.equals(MemberPath.ROOT))
                .limit(MAX_MEMBERS_OF_ONE_RESPONSE)
                .map(path -> Fault.of(
                        "an altered " + path + " in a response",
                        Fault.Site.INSTRUMENT,
                        () -> retyped(relay.fetch(real), path)
                                .map(altered -> observation.showing(relay.deliver(real.probe(), altered))),
                        ofKind(ServerFindingKind.RESPONSE_BODY, ServerFindingKind.RESPONSE_HEADER)));
    }

    /** The response with a value of another type in the member's place. */
    private Optional<Response> retyped(ProbeExchange exchange, MemberPath path) {
        return exchange.output(protocol)
                .flatMap(output -> MessageLeaf.in(output).stream()
                        .filter(leaf -> leaf.path().equals(path))
                        .findFirst()
                        .map(leaf -> leaf.around().apply(leaf.value() instanceof Str ? Num.of(7) : new Str("altered")))
                        .map(values -> protocol.write(
                                protocol.replyOf(exchange.operation(), exchange.response())
                                        .orElseThrow(),
                                exchange.status(),
                                new Message(output.layout(), values))));
    }

    private Fault<ServerObservation> inStatus(ProbeExchange real, int status) {
        Response altered =
                new Response(status, real.response().headers(), real.response().body());
        return Fault.of(
                "the status " + status + " in a response",
                Fault.Site.INSTRUMENT,
                () -> Optional.of(observation.showing(relay.deliver(real.probe(), altered))),
                ofKind(ServerFindingKind.UNDOCUMENTED_STATUS, ServerFindingKind.SERVER_ERROR));
    }

    private static Predicate<Finding> ofKind(ServerFindingKind... kinds) {
        return Fault.ofKind(Stream.of(kinds).map(Text::word).toArray(String[]::new));
    }
}
