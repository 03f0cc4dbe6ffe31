package dev.assay.gen.internal.derivation;

import dev.assay.internal.kotlin.KotlinClass;
import dev.assay.internal.kotlin.KotlinFunction;
import dev.assay.internal.kotlin.KotlinType;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The parameters of a method or constructor as its source has them. Kotlin's differ from what reflection shows: a type
 * may be nullable, and a value class is often compiled to the type that it holds.
 */
public final class DeclaredParameters {
    /** Stands for a type argument of a value class, which is lost when that is compiled to what it holds. */
    public interface Lost {}

    /** {@link ValidationConstraints} knows it by its name. */
    @Retention(RetentionPolicy.RUNTIME)
    private @interface Nullable {}

    @Nullable
    private interface Marked {}

    private static final List<Annotation> NULLABLE = List.of(Marked.class.getAnnotations());

    private final List<KotlinFunction.Parameter> inKotlin;
    private final Map<Integer, Method> unboxers = new HashMap<>();

    public DeclaredParameters(Executable compiled) {
        inKotlin = KotlinClass.declarationOf(compiled)
                .map(KotlinFunction::parameters)
                .orElse(List.of());
        for (int index = 0; index < inKotlin.size(); index++) {
            int at = index;
            inKotlin.get(at)
                    .type()
                    .className()
                    .filter(name -> !name.equals(compiled.getParameterTypes()[at].getName()))
                    .flatMap(name -> KotlinClass.of(KotlinClass.load(name, compiled.getDeclaringClass())))
                    .filter(KotlinClass::isValue)
                    .ifPresent(value -> unboxers.put(at, value.unboxer()));
        }
    }

    Optional<String> name(int index) {
        return inKotlin.isEmpty()
                ? Optional.empty()
                : Optional.of(inKotlin.get(index).name());
    }

    /**
     * The type to generate, given the one that reflection shows.
     *
     * @throws IllegalArgumentException if the compiler has dropped something that the values depend on
     */
    public TypeUse type(int index, TypeUse compiled) {
        if (inKotlin.isEmpty()) {
            return compiled;
        }
        KotlinType declared = inKotlin.get(index).type();
        Method unboxer = unboxers.get(index);
        if (unboxer == null) {
            return refined(compiled, declared);
        }
        List<TypeUse> lost = Collections.nCopies(declared.arguments().size(), TypeUse.of(Lost.class));
        return refined(new TypeUse(unboxer.getDeclaringClass(), lost, compiled.annotations()), declared);
    }

    /** What to pass for values of those types. */
    public Object[] arguments(Object[] values) {
        if (unboxers.isEmpty()) {
            return values;
        }
        Object[] arguments = values.clone();
        unboxers.forEach((index, unboxer) -> {
            try {
                arguments[index] = values[index] == null ? null : unboxer.invoke(values[index]);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(unboxer + " cannot be called", e);
            }
        });
        return arguments;
    }

    private static TypeUse refined(TypeUse compiled, KotlinType declared) {
        if (compiled.raw() == Lost.class) {
            return compiled;
        }
        for (String name : declared.annotations()) {
            if (name.matches("(dev\\.assay|(jakarta|javax)\\.validation)\\..*")
                    && compiled.annotations().stream()
                            .noneMatch(kept -> kept.annotationType().getName().startsWith(name))) {
                throw new IllegalArgumentException("Kotlin drops the @" + name.substring(name.lastIndexOf('.') + 1)
                        + " on a type unless it compiles with -Xemit-jvm-type-annotations");
            }
        }
        List<TypeUse> arguments = compiled.arguments().size()
                        != declared.arguments().size()
                ? compiled.arguments()
                : IntStream.range(0, declared.arguments().size())
                        .mapToObj(index -> refined(
                                compiled.argument(index), declared.arguments().get(index)))
                        .toList();
        return new TypeUse(compiled.raw(), arguments, compiled.annotations())
                .annotated(declared.nullable() ? NULLABLE : List.of());
    }
}
