package dev.assay.contract.internal.pair;

import dev.assay.contract.internal.model.Carrier;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Layout;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.sides.Answer;
import dev.assay.contract.internal.sides.Statuses;
import dev.assay.contract.internal.values.Fullness;
import dev.assay.contract.internal.values.Messages;
import dev.assay.contract.internal.values.Taste;
import dev.assay.contract.internal.wire.MediaType;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.text.Hashes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes the cases of an operation. They depend on the seed and its route alone, so every transport gets the same. */
record Trips(Messages inputs, Messages outputs, long seed) {
    static final String SEEDED = "a seeded round trip";

    Trips(Carrier carrier, Taste taste, long seed) {
        this(new Messages(carrier, Direction.REQUEST, taste), new Messages(carrier, Direction.RESPONSE, taste), seed);
    }

    /** Generated code has one method for an operation, which uses JSON where there is a choice. */
    static Operation inOneMediaType(Operation operation) {
        List<Reply> replies = operation.replies().stream()
                .map(reply -> new Reply(reply.statuses(), reply.type(), preferred(reply.layouts()), reply.links()))
                .toList();
        return new Operation(
                operation.name(),
                operation.method(),
                operation.path(),
                preferred(operation.inputs()),
                replies,
                operation.security());
    }

    /** A maximal row for each output and each error. */
    List<Generator<Trip>> maximal(Operation operation) {
        return replies(operation)
                .map(reply -> trip(
                        operation,
                        reply,
                        Statuses.isSuccess(operation, reply) ? "the maximal row" : "the error " + name(reply),
                        row(inputs, operation.inputs(), Fullness.MAXIMAL),
                        row(outputs, reply.layouts(), Fullness.MAXIMAL)))
                .toList();
    }

    /** The minimal row, the seeded round trips, and each error with a random detail. */
    List<Generator<Trip>> others(Operation operation, int cases) {
        List<Reply> successes = replies(operation)
                .filter(reply -> Statuses.isSuccess(operation, reply))
                .toList();
        List<Generator<Trip>> trips = new ArrayList<>();
        for (int index = 0; index < cases && !successes.isEmpty(); index++) {
            Reply reply = successes.get(index % successes.size());
            if (index < successes.size()) {
                trips.add(trip(
                        operation,
                        reply,
                        "the minimal row",
                        row(inputs, operation.inputs(), Fullness.MINIMAL),
                        row(outputs, reply.layouts(), Fullness.MINIMAL)));
            }
            trips.add(trip(
                    operation,
                    reply,
                    SEEDED,
                    inputs.random(operation.inputs(), Map.of()),
                    outputs.random(reply.layouts(), Map.of())));
        }
        replies(operation)
                .filter(reply -> !Statuses.isSuccess(operation, reply))
                .forEach(reply -> trips.add(trip(
                        operation,
                        reply,
                        "the error " + name(reply),
                        row(inputs, operation.inputs(), Fullness.MINIMAL),
                        outputs.random(reply.layouts(), Map.of()))));
        return trips;
    }

    /** A success whose values can be recognised among the bytes on a wire. */
    Stream<Generator<Trip>> distinctive(Operation operation) {
        return replies(operation)
                .filter(reply -> Statuses.isSuccess(operation, reply))
                .limit(1)
                .map(reply -> trip(
                        operation,
                        reply,
                        "a control",
                        inputs.distinctive(operation.inputs().get(0)),
                        outputs.distinctive(reply.layouts().get(0))));
    }

    long seedOf(Operation operation, String use) {
        return seed ^ Hashes.number(operation.route() + " " + use);
    }

    private static Stream<Reply> replies(Operation operation) {
        return operation.replies().stream()
                .filter(reply -> Statuses.of(operation, reply).isPresent());
    }

    private static String name(Reply reply) {
        return reply.type().isEmpty() ? reply.statuses() : reply.type();
    }

    private static Generator<Message> row(Messages messages, List<Layout> layouts, Fullness fullness) {
        return messages.row(layouts.get(0), fullness, Map.of());
    }

    private static Generator<Trip> trip(
            Operation operation, Reply reply, String label, Generator<Message> input, Generator<Message> output) {
        int status = Statuses.of(operation, reply).orElseThrow();
        return new Generator<>(
                source -> {
                    Message call = source.draw(input);
                    Message answer = source.draw(output);
                    return new Trip(operation, label, call, new Answer(reply, answer.status(status), answer));
                },
                "trip");
    }

    private static List<Layout> preferred(List<Layout> layouts) {
        return List.of(layouts.stream()
                .filter(layout -> layout.body()
                        .filter(body ->
                                MediaType.of(body.encoding().mediaType()).isJson())
                        .isPresent())
                .findFirst()
                .orElse(layouts.get(0)));
    }
}
