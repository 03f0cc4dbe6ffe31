package dev.assay.contract.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.sides.Answer;
import dev.assay.contract.internal.sides.ClientSide;
import dev.assay.contract.internal.sides.Outcome;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Calls a client that takes each input as one object, and throws an exception for each error. */
public final class WholeClient implements ClientSide {
    private final Object client;
    private final Class<?> surface;

    private final ToJava toJava;

    public WholeClient(Object client, Optional<Class<?>> api, Path scratch) {
        this.client = client;
        this.surface = api.filter(type -> type.isInstance(client)).orElse(client.getClass());

        this.toJava = new ToJava(scratch, surface);
    }

    @Override
    public Operation bind(Operation operation) {
        WholeMethod.of(operation, surface);
        return operation;
    }

    @Override
    public Call prepare(Operation operation, Message input, Answer expected) {
        WholeMethod bound = WholeMethod.of(operation, surface);
        @Nullable Object[] arguments = bound.arguments(input, toJava);
        return new Call(bound.values(arguments), () -> {
            try {
                Object output = Reflection.settled(bound.method(), client, arguments);
                return expected.received(operation, "", whole -> WholeMethod.members(output, whole));
            } catch (InvocationTargetException | ExecutionException e) {
                return thrown(requireNonNull(e.getCause()), operation, expected);
            }
        });
    }

    private static Outcome thrown(Throwable error, Operation operation, Answer expected) {
        return operation.replies().stream()
                .map(Reply::type)
                .filter(type -> !type.isEmpty() && WholeMethod.standsFor(error.getClass(), type))
                .findFirst()
                .<Outcome>map(type -> expected.received(operation, type, whole -> WholeMethod.members(error, whole)))
                .orElseGet(() -> new Outcome.Failed(error.getClass().getName(), error.toString()));
    }
}
