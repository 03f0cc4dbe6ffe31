package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.MessageLayout;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.contract.internal.values.Fullness;
import dev.assay.contract.internal.values.MessageGenerator;
import dev.assay.contract.internal.wire.MediaType;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.choice.RecordedChoices;
import dev.assay.internal.choice.Shrinker;
import dev.assay.internal.text.Hashes;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes and sends the valid requests of one operation, and remembers how they went. */
final class OperationProber {
    private static final int MAX_UNANSWERED = 3;
    private static final int MAX_EXAMPLES = 20;
    private static final int MAX_SHRUNK = 8;
    private static final int MAX_SHRINKS_OF_A_CRASH = 150;

    /** The answer itself explains any other flaw, and a real server has many. */
    private static final int MAX_SHRINKS = 20;

    private static final Duration TIME_TO_SHRINK = Duration.ofSeconds(5);
    private static final List<Value> UNUSED_IDS =
            List.of(Num.of(2_000_000_011), new Str("assay-made-up"), Num.of(999_983), Num.of(9_973), Num.of(997));

    private final ProbeSession session;
    private final Operation operation;
    private final BiPredicate<OperationProber, ProbeRequest> doesHarm;
    private final SplittableRandom seeds;
    private final Set<String> gaps = new LinkedHashSet<>();
    private final Set<String> formsAnswered = new HashSet<>();
    private final Set<String> shrunk = new HashSet<>();
    private final Set<String> suppliedKeys;
    private @Nullable RequestSearch search;
    private volatile @Nullable ProbeRequest last;
    private @Nullable ProbeExchange success;
    private @Nullable ProbeExchange fullest;
    private @Nullable ProbeExchange refusal;
    private String obstacle = "";
    private int unanswered;
    private int turn;
    private boolean hasHeldBack;

    OperationProber(ProbeSession session, Operation operation, BiPredicate<OperationProber, ProbeRequest> doesHarm) {
        this.doesHarm = doesHarm;
        this.session = session;
        this.operation = operation;
        this.suppliedKeys = new TreeSet<>(session.userValues().of(operation, 0).keySet());
        this.seeds = new SplittableRandom(session.seed() ^ Hashes.number(operation.route()));
    }

    Operation operation() {
        return operation;
    }

    long nextSeed() {
        return seeds.nextLong();
    }

    /** A random request that is yet to be sent, with what shrinks it. */
    record RandomCase(ProbeRequest probe, Map<String, Value> given, RecordedChoices choices) {}

    RequestSearch search() {
        search = search == null ? new RequestSearch(this) : search;
        return search;
    }

    /** The user's values for the next request. */
    Map<String, Value> supplied() {
        return suppliedKeys.isEmpty() ? Map.of() : session.userValues().of(operation, turn++);
    }

    Set<String> suppliedKeys() {
        return suppliedKeys;
    }

    /** The model's examples of whole fields that are valid, as values for one request each. */
    List<Map<String, Value>> examples(MessageLayout layout) {
        Map<String, List<Value>> usable = new HashMap<>();
        for (MessageField field : layout.fields()) {
            usable.put(
                    field.key(),
                    field.examples().stream()
                            .flatMap(example -> session.paths().fitted(field, example).stream())
                            .toList());
        }
        usable.values().removeIf(List::isEmpty);
        return IntStream.range(
                        0,
                        Math.min(
                                MAX_EXAMPLES,
                                usable.values().stream()
                                        .mapToInt(List::size)
                                        .max()
                                        .orElse(0)))
                .mapToObj(index -> usable.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                field -> field.getValue()
                                        .get(index % field.getValue().size()))))
                .toList();
    }

    /** The least request with these values and the user's, if one can be made. */
    Optional<ProbeRequest> plain(Map<String, Value> given) {
        return search().request(
                        BodyRecords.merged(new Obj(supplied()), new Obj(given)).members());
    }

    /** Nothing if the request would lead to another operation. */
    Optional<ProbeRequest> permitted(Message input) {
        return Optional.of(input).filter(this::isPermitted).map(this::probe);
    }

    /** The same request, for a resource that is most unlikely to exist. */
    Optional<ProbeRequest> toUnusedId(ProbeRequest real) {
        int labels = session.paths().of(operation).orElseThrow().labels().size();
        MessageField label = ResourcePaths.labels(operation).get(labels - 1);
        Value drawn = row(real.input().layout(), Fullness.MINIMAL, Map.of())
                .values()
                .get(label.key())
                .orElseThrow();
        return Stream.concat(UNUSED_IDS.stream(), Stream.of(drawn).filter(Str.class::isInstance))
                .flatMap(id -> session.paths().fitted(label, id).stream())
                .findFirst()
                .flatMap(id -> permitted(real.input().with(label.key(), id)));
    }

    Message row(MessageLayout layout, Fullness fullness, Map<String, Value> given) {
        return MessageGenerator.sample(routed(session.messages().row(layout, fullness, given), given), nextSeed())
                .value();
    }

    /** Any thread may call it, with a generator of its own. */
    RandomCase random(Map<String, Value> given, long seed, MessageGenerator messages) {
        MessageGenerator.Drawn<Message> drawn =
                MessageGenerator.sample(routed(messages.random(operation.inputs(), given), given), seed);
        return new RandomCase(probe(drawn.value()), given, drawn.choices());
    }

    /** Sends a random request, and shrinks it for each flaw that no simpler request has shown. */
    ProbeExchange send(RandomCase drawn) {
        ProbeSender.Judged judged = sendAndRecord(drawn.probe);
        for (ExchangeRules.Flaw flaw : judged.flaws()) {
            if (judged.exchange().failure().isEmpty()
                    && session.sender().isSmallest(judged.exchange(), flaw)
                    && shrunk.size() < MAX_SHRUNK
                    && shrunk.add(flaw.key())) {
                // The shrinker starts from the failing input and comes back to others, but none is sent again.
                Map<Value, Boolean> tried =
                        new HashMap<>(Map.of(drawn.probe.input().values(), true));
                Shrinker.shrink(
                        drawn.choices(),
                        routed(session.messages().random(operation.inputs(), drawn.given), drawn.given),
                        input -> tried.computeIfAbsent(
                                input.values(),
                                values -> isAnswering()
                                        && !doesHarm.test(this, probe(input))
                                        && session.sender().shows(probe(input), flaw)),
                        TIME_TO_SHRINK,
                        flaw.kind() == ServerFindingKind.SERVER_ERROR ? MAX_SHRINKS_OF_A_CRASH : MAX_SHRINKS);
            }
        }
        return judged.exchange();
    }

    /** A request is written to see where it leads, and then again to be sent, so the last one is kept. */
    @SuppressWarnings("ReferenceEquality") // Equal values may be written differently.
    ProbeRequest probe(Message input) {
        ProbeRequest written = last;
        if (written == null || written.input() != input) {
            written = new ProbeRequest(
                    operation,
                    ProbeRequest.Intent.VALID,
                    input,
                    session.protocol().write(operation, input),
                    null,
                    List.of());
        }
        last = written;
        return written;
    }

    ProbeExchange send(ProbeRequest probe) {
        return sendAndRecord(probe).exchange();
    }

    /** Each request that times out costs the whole timeout, so a few end the operation's turn. So does harm to the login. */
    boolean isAnswering() {
        return unanswered < MAX_UNANSWERED
                && session.sender().login().harmOf(operation).isEmpty();
    }

    /** The smallest valid request that succeeded. */
    Optional<ProbeExchange> success() {
        return Optional.ofNullable(success);
    }

    /** The success with the largest response. */
    Optional<ProbeExchange> fullest() {
        return Optional.ofNullable(fullest);
    }

    /** An invalid request that was refused as such. */
    Optional<ProbeExchange> refusal() {
        return Optional.ofNullable(refusal);
    }

    void gap(String gap) {
        gaps.add(operation.route() + ": " + gap);
    }

    Set<String> gaps() {
        return gaps;
    }

    void giveUp(Discard reason) {
        obstacle = String.valueOf(reason.getMessage());
        gap("no request could be made: " + obstacle);
    }

    ServerObservation.Reach reach() {
        return new ServerObservation.Reach(
                operation, session.sender().statusesOf(operation), success != null, hasHeldBack, obstacle);
    }

    private ProbeSender.Judged sendAndRecord(ProbeRequest probe) {
        if (doesHarm.test(this, probe)) {
            hasHeldBack = true;
            return new ProbeSender.Judged(ProbeExchange.unanswered(probe, "it was not sent"), List.of());
        }
        ProbeSender.Judged judged = session.sender().send(probe);
        ProbeExchange exchange = judged.exchange();
        unanswered += exchange.failure().startsWith(ProbeSender.TIMED_OUT) ? 1 : 0;
        MediaType type = MediaType.of(exchange.response().headers());
        if (formsAnswered.add(exchange.status() + type.essence()) && exchange.hasUnreadBody(session.protocol())) {
            gap("the " + type.essence() + " body of a " + exchange.status()
                    + (type.isStream() ? " is a stream, and was not read" : " was not checked against its schema"));
        }

        if (exchange.succeeded()
                && (probe.intent() == ProbeRequest.Intent.VALID
                        || probe.intent() == ProbeRequest.Intent.AFTER_CREATE)) {
            success = success == null || probe.size() < success.probe().size() ? exchange : success;
            int size = exchange.response().body().length;
            fullest =
                    fullest == null || (size > fullest.response().body().length && size < 1 << 16) ? exchange : fullest;
        } else if (refusal == null
                && probe.intent() == ProbeRequest.Intent.INVALID
                && (exchange.status() == 400 || exchange.status() == 422)) {
            refusal = exchange;
        }
        return judged;
    }

    private boolean isPermitted(Message input) {
        boolean cannotStray =
                !operation.path().contains("{") && !session.scope().isRestricted();
        return cannotStray || session.scope().permits(operation, probe(input).request());
    }

    private Generator<Message> routed(Generator<Message> inputs, Map<String, Value> given) {
        Generator<Message> completed = Generator.mapping(inputs, input -> UserValues.applied(input, given));
        return new Generator<>(
                source -> source.drawWanted(completed, this::isPermitted, "each request led to another path"),
                completed);
    }
}
