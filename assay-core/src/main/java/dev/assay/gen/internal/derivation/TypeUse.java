package dev.assay.gen.internal.derivation;

import dev.assay.internal.kotlin.KotlinClass;
import dev.assay.internal.kotlin.KotlinType;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A type with its variables resolved, and the annotations on this use of it.
 *
 * @param arguments its type arguments, or the component of an array
 */
public record TypeUse(Class<?> raw, List<TypeUse> arguments, List<Annotation> annotations) {
    public static TypeUse of(Class<?> type) {
        return new TypeUse(type, type.isArray() ? List.of(of(type.getComponentType())) : List.of(), List.of());
    }

    public static boolean isOfJdk(Class<?> type) {
        return type.getName().startsWith("java.");
    }

    public boolean isAbstract() {
        return Modifier.isAbstract(raw.getModifiers());
    }

    /** The alternatives of a sealed type that has no values of its own. Other types have none. */
    public List<Class<?>> alternatives() {
        return !isAbstract()
                ? List.of()
                : raw.isSealed()
                        ? List.of(raw.getPermittedSubclasses())
                        : KotlinClass.of(raw).map(KotlinClass::sealedSubclasses).orElse(List.of());
    }

    /** A type as it is written in this one's declaration. */
    public TypeUse resolve(AnnotatedType written) {
        List<Annotation> own = List.of(written.getAnnotations());
        if (written instanceof AnnotatedArrayType array) {
            TypeUse component = resolve(array.getAnnotatedGenericComponentType());
            return new TypeUse(component.raw.arrayType(), List.of(component), own);
        }
        if (written instanceof AnnotatedWildcardType wildcard) {
            AnnotatedType[] lower = wildcard.getAnnotatedLowerBounds();
            return resolve(lower.length > 0 ? lower[0] : wildcard.getAnnotatedUpperBounds()[0])
                    .annotated(own);
        }
        if (written instanceof AnnotatedParameterizedType generic) {
            Class<?> type = (Class<?>) ((java.lang.reflect.ParameterizedType) generic.getType()).getRawType();
            return new TypeUse(
                    type,
                    Arrays.stream(generic.getAnnotatedActualTypeArguments())
                            .map(this::resolve)
                            .toList(),
                    own);
        }
        if (written.getType() instanceof TypeVariable<?> variable) {
            // A Kotlin value class is built by a static method, which has copies of the class's variables.
            GenericDeclaration owner = variable.getGenericDeclaration() instanceof Method method
                            && method.getName().equals("constructor-impl")
                    ? method
                    : raw;
            int index = Arrays.asList(owner.getTypeParameters()).indexOf(variable);
            return (index >= 0 ? argument(index) : of(erasure(variable))).annotated(own);
        }
        return of((Class<?>) written.getType()).annotated(own);
    }

    /** A raw type has Object for each argument. */
    public TypeUse argument(int index) {
        return index >= 0 && index < arguments.size() ? arguments.get(index) : of(Object.class);
    }

    /** This type seen as one of its superclasses or interfaces. */
    public TypeUse as(Class<?> ancestor) {
        return Stream.concat(Stream.ofNullable(raw.getAnnotatedSuperclass()), Stream.of(raw.getAnnotatedInterfaces()))
                .filter(parent -> raw != ancestor && ancestor.isAssignableFrom(erasure(parent.getType())))
                .findFirst()
                .map(parent -> resolve(parent).as(ancestor))
                .orElse(this);
    }

    /** A direct subtype, with the arguments that this type implies. Nothing if it cannot be one of these. */
    public Optional<TypeUse> subtype(Class<?> child) {
        TypeUse[] implied = new TypeUse[child.getTypeParameters().length];
        Arrays.fill(implied, of(Object.class));
        List<java.lang.reflect.Type> parents = new ArrayList<>(Arrays.asList(child.getGenericInterfaces()));
        parents.add(child.getGenericSuperclass());
        for (java.lang.reflect.Type parent : parents) {
            if (parent instanceof java.lang.reflect.ParameterizedType generic && generic.getRawType() == raw) {
                java.lang.reflect.Type[] passed = generic.getActualTypeArguments();
                for (int index = 0; index < passed.length; index++) {
                    Class<?> wanted = argument(index).raw;
                    if (passed[index] instanceof TypeVariable<?> variable) {
                        implied[Arrays.asList(child.getTypeParameters()).indexOf(variable)] = argument(index);
                    } else if (passed[index] instanceof Class<?> fixed && !wanted.isAssignableFrom(fixed)) {
                        return Optional.empty();
                    }
                }
            }
        }
        List<KotlinType> inKotlin =
                KotlinClass.of(child).map(kotlin -> kotlin.argumentsOf(raw)).orElse(List.of());
        for (int index = 0; index < inKotlin.size(); index++) {
            if (inKotlin.get(index).variable() >= 0) {
                implied[inKotlin.get(index).variable()] = argument(index);
            }
        }
        return Optional.of(new TypeUse(child, List.of(implied), List.of()));
    }

    private static Class<?> erasure(java.lang.reflect.Type type) {
        if (type instanceof TypeVariable<?> variable) {
            return erasure(variable.getBounds()[0]);
        }
        return (Class<?>) (type instanceof java.lang.reflect.ParameterizedType generic ? generic.getRawType() : type);
    }

    TypeUse annotated(List<Annotation> more) {
        return new TypeUse(
                raw,
                arguments,
                Stream.concat(annotations.stream(), more.stream()).distinct().toList());
    }

    /** Adds the annotations of another use of the same type, at every depth. */
    TypeUse merged(TypeUse other) {
        if (raw != other.raw || arguments.size() != other.arguments.size()) {
            return this;
        }
        List<TypeUse> both = IntStream.range(0, arguments.size())
                .mapToObj(index -> arguments.get(index).merged(other.arguments.get(index)))
                .toList();
        return new TypeUse(raw, both, annotations).annotated(other.annotations);
    }

    /** Java also puts an annotation in front of an array on its component, where Jakarta does not mean it. */
    public TypeUse declaredWith(List<Annotation> declared) {
        if (!raw.isArray()) {
            return annotated(declared);
        }
        return new TypeUse(raw, List.of(argument(0).without(declared)), annotations).annotated(declared);
    }

    private TypeUse without(List<Annotation> unwanted) {
        List<TypeUse> inner = raw.isArray() ? List.of(argument(0).without(unwanted)) : arguments;
        return new TypeUse(
                raw,
                inner,
                annotations.stream().filter(each -> !unwanted.contains(each)).toList());
    }

    public TypeUse bare() {
        return new TypeUse(raw, arguments, List.of());
    }

    public Class<?> boxed() {
        return MethodType.methodType(raw).wrap().returnType();
    }
}
