package dev.assay.internal.kotlin;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A function, constructor or setter as Kotlin declares it.
 *
 * @param jvmName differs from its name if it is internal, or takes a value class
 * @param descriptor absent if it follows from the parameters' types
 */
public record KotlinFunction(
        String name, String jvmName, Optional<String> descriptor, boolean isPrivate, List<Parameter> parameters) {
    public record Parameter(String name, KotlinType type) {}

    /** A constructor that takes a value class is private, and is declared as the one that calls it. */
    private static final String MARKER = "Lkotlin/jvm/internal/DefaultConstructorMarker;";

    boolean isCompiledTo(Executable compiled) {
        Class<?>[] types = compiled.getParameterTypes();
        if (!jvmName.equals(compiled instanceof Method ? compiled.getName() : "<init>")
                || types.length != parameters.size()) {
            return false;
        }
        String taken = MethodType.methodType(void.class, types).descriptorString();
        return descriptor
                .map(own -> own.replace(MARKER, "").startsWith(taken.substring(0, taken.length() - 1)))
                .orElseGet(() -> IntStream.range(0, types.length)
                        .allMatch(index -> fits(parameters.get(index).type(), types[index])));
    }

    private static boolean fits(KotlinType declared, Class<?> compiled) {
        return declared.className()
                .map(compiled.getName()::equals)
                .orElse(!(declared.nullable() && compiled.isPrimitive()));
    }
}
