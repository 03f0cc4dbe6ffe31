package dev.assay.contract.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.FieldLocation;
import dev.assay.contract.internal.model.MalformedMessage;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.ModelGaps;
import dev.assay.contract.internal.model.ModelledReply;
import dev.assay.contract.internal.model.Violation;
import dev.assay.contract.internal.model.WireProtocol;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.internal.agent.RequestTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What may be wrong with one exchange. It is pure. */
record ExchangeRules(WireProtocol protocol, Set<ServerFindingKind> ignored) {
    /** Other refusals, such as 404 and 409, depend on the server's state and not on the request's form. */
    private static final Set<Integer> REJECTIONS = Set.of(400, 405, 415, 422);

    /** Some servers use those statuses for their state too, such as a name that is taken. */
    private static final Pattern OF_STATE =
            Pattern.compile("(?i)already|exist|not found|no such|duplicate|taken|in use");

    /**
     * One thing that is wrong.
     *
     * @param route the operation at fault, with the method that was sent
     * @param own the same for every exchange of that operation that shows the same defect
     * @param problem to follow the route
     * @param violation the constraint of the model that shows it, if one does
     */
    record Flaw(
            ServerFindingKind kind,
            String route,
            String own,
            String problem,
            @Nullable Violation violation) {
        Flaw(ServerFindingKind kind, String own, String problem, @Nullable Violation violation) {
            this(kind, "", own, problem, violation);
        }

        Flaw(ServerFindingKind kind, String own, String problem) {
            this(kind, own, problem, null);
        }

        /** The same for one defect at every depth of a recursive shape. */
        String origin() {
            return violation == null
                    ? key()
                    : key().substring(0, key().length() - violation.cause().length()) + violation.origin();
        }

        /** What the id of its finding is made from. */
        String cause() {
            return route + " " + own;
        }

        String key() {
            return kind + " " + cause();
        }
    }

    List<Flaw> flawsOf(ProbeExchange exchange) {
        return unfiltered(exchange).stream()
                .filter(flaw -> !ignored.contains(flaw.kind))
                .map(flaw -> {
                    // A read that shows what a write did is not itself at fault.
                    boolean blamesWrite = flaw.kind == ServerFindingKind.UPDATE_LOST
                            || (flaw.kind == ServerFindingKind.FOREIGN_ACCESS
                                    && !exchange.probe().intent().isForeign());
                    ProbeRequest blamed = (blamesWrite ? lastStep(exchange) : exchange).probe();
                    return new Flaw(
                            flaw.kind,
                            blamed.request().method() + " " + blamed.operation().path(),
                            flaw.own,
                            flaw.problem,
                            flaw.violation);
                })
                .toList();
    }

    private List<Flaw> unfiltered(ProbeExchange exchange) {
        int status = exchange.status();
        ProbeRequest.Intent intent = exchange.probe().intent();
        RequestTrace.Thrown thrown = exchange.thrown();
        String cause = thrown == null ? "" : " " + thrown.identity();
        String after = thrown == null ? "" : ", after " + thrown.headline();
        if (!exchange.failure().isEmpty()) {
            return List.of(
                    new Flaw(ServerFindingKind.NO_RESPONSE, cause, "gave no response: " + exchange.failure() + after));
        }
        if (status >= 500 && !(status == 501 && intent == ProbeRequest.Intent.OTHER_METHOD)) {
            return List.of(new Flaw(ServerFindingKind.SERVER_ERROR, status + cause, "answered " + status + after));
        }
        List<Flaw> flaws = new ArrayList<>(ofIntent(exchange).stream().toList());
        if (intent != ProbeRequest.Intent.OTHER_METHOD && !intent.isAnonymous() && !intent.isForeign()) {
            flaws.addAll(ofResponse(exchange));
        }
        return flaws;
    }

    private Optional<Flaw> ofIntent(ProbeExchange exchange) {
        SequenceRules sequences = new SequenceRules(protocol);
        int status = exchange.status();
        Violation broken = exchange.probe().broken();
        boolean accepted = exchange.isAccepted();
        return switch (exchange.probe().intent()) {
            case VALID ->
                when(
                        REJECTIONS.contains(status)
                                && !OF_STATE.matcher(
                                                new String(exchange.response().body(), UTF_8))
                                        .find()
                                && !ModelGaps.affect(exchange.probe().input()),
                        ServerFindingKind.VALID_REJECTED,
                        "rejected a valid request with " + status);
            case INVALID ->
                Optional.ofNullable(broken)
                        .filter(violation -> accepted)
                        .map(violation -> new Flaw(
                                ServerFindingKind.INVALID_ACCEPTED,
                                violation.cause(),
                                "accepted a request whose " + violation,
                                violation));
            case OTHER_METHOD ->
                when(accepted, ServerFindingKind.UNSUPPORTED_METHOD, "is not in the model, but answered " + status);
            case NO_CREDENTIALS ->
                when(
                        accepted,
                        ServerFindingKind.AUTH_IGNORED,
                        "answered " + status + " to a request with no credentials");
            case WRONG_CREDENTIALS ->
                when(
                        accepted,
                        ServerFindingKind.AUTH_IGNORED,
                        "answered " + status + " to a request with wrong credentials");
            case AFTER_CREATE ->
                when(
                        status == 404 || status == 410,
                        ServerFindingKind.MISSING_AFTER_CREATE,
                        "answered " + status + " for a resource that was just created");
            case AFTER_DELETE ->
                when(
                        accepted,
                        ServerFindingKind.PRESENT_AFTER_DELETE,
                        "answered " + status + " for a resource that was just deleted");
            case AFTER_UPDATE -> {
                List<String> lost = sequences.lost(exchange);
                yield when(
                        !lost.isEmpty(),
                        ServerFindingKind.UPDATE_LOST,
                        "answered " + lastStep(exchange).status() + ", but a read still shows the old "
                                + String.join(", ", lost));
            }
            case FOREIGN_READ ->
                when(
                        sequences.reveals(exchange),
                        ServerFindingKind.FOREIGN_ACCESS,
                        "showed one user what another owns");
            case BLOCKED, UNMODELLED, FOREIGN_WRITE -> Optional.empty();
            case FOREIGN_ACTION ->
                when(
                        accepted,
                        ServerFindingKind.FOREIGN_ACCESS,
                        "answered " + status + " to one user, on what another owns");
            case AFTER_FOREIGN_WRITE ->
                when(
                        sequences.showsForeignWrite(exchange),
                        ServerFindingKind.FOREIGN_ACCESS,
                        "let one user change what another owns");
        };
    }

    private List<Flaw> ofResponse(ProbeExchange exchange) {
        String status = Integer.toString(exchange.status());
        Optional<ModelledReply> reply = protocol.replyOf(exchange.operation(), exchange.response());
        if (reply.isEmpty()) {
            String listed = exchange.operation().replies().stream()
                    .map(each -> (each.statuses() + " " + each.type()).strip())
                    .collect(Collectors.joining(", "));
            return List.of(new Flaw(
                    ServerFindingKind.UNDOCUMENTED_STATUS,
                    status,
                    "answered " + status + ", where the model has " + listed));
        }
        String statuses = reply.get().statuses();
        try {
            Message output = protocol.read(reply.get(), exchange.response());
            return output.violations(Direction.RESPONSE).stream()
                    .map(violation -> {
                        boolean isHeader = output.layout()
                                .field(violation.path().head())
                                .filter(field -> field.place() == FieldLocation.HEADER)
                                .isPresent();
                        return new Flaw(
                                isHeader ? ServerFindingKind.RESPONSE_HEADER : ServerFindingKind.RESPONSE_BODY,
                                statuses + " " + violation.cause(),
                                "answered " + status + ", but " + (isHeader ? "the header " : "") + violation,
                                violation);
                    })
                    .toList();
        } catch (MalformedMessage e) {
            ServerFindingKind kind = e.part() == MalformedMessage.Part.CONTENT_TYPE
                    ? ServerFindingKind.UNDOCUMENTED_CONTENT_TYPE
                    : ServerFindingKind.RESPONSE_BODY;
            return List.of(new Flaw(kind, statuses, "answered " + status + ", but " + e.getMessage()));
        }
    }

    private static ProbeExchange lastStep(ProbeExchange exchange) {
        List<ProbeExchange> steps = exchange.probe().before();
        return steps.get(steps.size() - 1);
    }

    private static Optional<Flaw> when(boolean holds, ServerFindingKind kind, String message) {
        return holds ? Optional.of(new Flaw(kind, "", message)) : Optional.empty();
    }
}
