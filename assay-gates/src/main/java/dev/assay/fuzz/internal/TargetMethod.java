package dev.assay.fuzz.internal;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.fuzzing.jvm.DataProviderCode;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import dev.assay.internal.fuzzing.jvm.TypedParameterCode;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;

/** A method that takes a fuzzer's input: as bytes, from a {@code FuzzedDataProvider}, or as typed parameters. */
final class TargetMethod {
    private static final String DATA_PROVIDER = "com.code_intelligence.jazzer.api.FuzzedDataProvider";

    private TargetMethod() {}

    /** The handle takes just the method's parameters. */
    static FuzzTarget.Code code(Method method, MethodHandle handle) {
        if (method.getReturnType() != void.class) {
            throw new Inconclusive(
                    method.getName() + " returns " + method.getReturnType().getSimpleName()
                            + ", which nothing would read",
                    "Make it void, and throw an exception where an input fails.");
        }
        if (takesBytes(method)) {
            return (input, allowed, reached) -> {
                handle.invokeExact(input);
            };
        }
        MethodHandle untyped = handle.asType(handle.type().generic());
        if (takesProvider(method)) {
            return new DataProviderCode(untyped::invoke);
        }
        MethodHandle spread = untyped.asSpreader(Object[].class, method.getParameterCount());
        return new TypedParameterCode(method, arguments -> spread.invoke(arguments));
    }

    static boolean takesBytes(Method method) {
        return takes(method, "byte[]");
    }

    static boolean takesProvider(Method method) {
        return takes(method, DATA_PROVIDER);
    }

    static boolean takes(Method method, String... parameters) {
        return Arrays.equals(
                Stream.of(method.getParameterTypes()).map(Class::getTypeName).toArray(), parameters);
    }
}
