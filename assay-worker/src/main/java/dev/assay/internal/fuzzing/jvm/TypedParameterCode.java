package dev.assay.internal.fuzzing.jvm;

import static java.util.Objects.requireNonNullElse;

import com.code_intelligence.jazzer.mutation.ArgumentsMutator;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.text.ValueFormatter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** A target with typed parameters. Jazzer decodes them, so an input means here what it means there. */
public final class TypedParameterCode implements FuzzTarget.Code {
    public interface Body {
        void accept(Object[] arguments) throws Throwable;
    }

    private final Method method;
    private final ArgumentsMutator codec;
    private final Body body;

    public TypedParameterCode(Method method, Body body) {
        this.method = method;
        this.body = body;
        try {
            this.codec = ArgumentsMutator.forMethodOrThrow(method, false);
        } catch (IllegalArgumentException e) {
            throw new Inconclusive(
                    "Jazzer cannot make the parameters of " + method.getName() + ": " + e.getMessage(),
                    "Take a FuzzedDataProvider, and build the values from that.");
        }
    }

    /** The input that stands for these arguments. */
    public byte[] encode(Object[] arguments) {
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        codec.writeAny(input, arguments);
        return input.toByteArray();
    }

    @Override
    public void run(byte[] input, Predicate<Throwable> allowed, IntConsumer reached) throws Throwable {
        run(input, arguments -> {});
    }

    @Override
    public FuzzTarget.Code showing(Consumer<String> values) {
        return (input, allowed, reached) -> run(input, arguments -> {
            for (int index = 0; index < arguments.length; index++) {
                Parameter parameter = method.getParameters()[index];
                String name = parameter.isNamePresent()
                        ? parameter.getName()
                        : parameter.getType().getSimpleName();
                values.accept(name + ": " + ValueFormatter.of(arguments[index]));
            }
        });
    }

    private void run(byte[] input, Consumer<Object[]> before) throws Throwable {
        try {
            codec.read(new ByteArrayInputStream(input));
        } catch (RuntimeException wrapped) {
            Throwable thrown = requireNonNullElse(wrapped.getCause(), wrapped);
            if (thrown instanceof IllegalArgumentException) {
                // A constructor has turned its arguments down, so there is nothing to call the target with.
                return;
            }
            throw thrown;
        } finally {
            codec.finishFuzzingIteration();
        }
        Object[] arguments = codec.getArguments();
        before.accept(arguments);
        body.accept(arguments);
    }
}
