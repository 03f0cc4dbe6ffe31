package dev.assay.property.junit.internal;

import dev.assay.gen.Gen;
import dev.assay.gen.internal.derivation.DeclaredParameters;
import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.gen.internal.derivation.ValidationConstraints;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.kotlin.KotlinClass;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Spelling;
import dev.assay.junit.internal.engine.TestInstances;
import dev.assay.property.junit.Arbitraries;
import dev.assay.property.junit.Arbitrary;
import dev.assay.property.junit.Provide;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.AnnotationSupport;

/** Gives each parameter its generator: from a provider or from its type, and then narrowed by its annotations. */
final class ParameterGenerators {
    private static final Map<Class<?>, Arbitrary<?>> BY_TYPE = Map.ofEntries(
            Map.entry(Byte.class, Arbitraries.bytes()),
            Map.entry(Short.class, Arbitraries.shorts()),
            Map.entry(Integer.class, Arbitraries.integers()),
            Map.entry(Long.class, Arbitraries.longs()),
            Map.entry(BigInteger.class, Arbitraries.bigIntegers()),
            Map.entry(Float.class, Arbitraries.floats()),
            Map.entry(Double.class, Arbitraries.doubles()),
            Map.entry(BigDecimal.class, Arbitraries.bigDecimals()),
            Map.entry(Character.class, Arbitraries.chars()),
            Map.entry(String.class, Arbitraries.strings()),
            Map.entry(CharSequence.class, Arbitraries.strings()),
            Map.entry(Random.class, Arbitraries.randoms()),
            // These are what type variables come to. Their values must be of one type, to compare with each other.
            Map.entry(Object.class, Arbitraries.integers()),
            Map.entry(Number.class, Arbitraries.integers()),
            Map.entry(Comparable.class, Arbitraries.integers()),
            Map.entry(Serializable.class, Arbitraries.integers()));

    private final TestInstances instances;
    private final Set<Method> providersUsed = new LinkedHashSet<>();
    private final Set<Method> underway = new HashSet<>();

    ParameterGenerators(TestInstances instances) {
        this.instances = instances;
    }

    Set<Method> providersUsed() {
        return providersUsed;
    }

    List<Gen<?>> of(Method method) {
        TypeUse owner = TypeUse.of(instances.ownerOf(method).getClass()).as(method.getDeclaringClass());
        DeclaredParameters declared = new DeclaredParameters(method);
        List<Gen<?>> gens = new ArrayList<>();
        for (Parameter parameter : method.getParameters()) {
            if (parameter.getType().getName().equals("kotlin.coroutines.Continuation")) {
                throw new UsageException(method.getName(), "it cannot suspend. Call runBlocking inside it.");
            }
            TypeUse compiled =
                    owner.resolve(parameter.getAnnotatedType()).declaredWith(List.of(parameter.getAnnotations()));
            try {
                TypeUse type = declared.type(gens.size(), compiled);
                gens.add(Builders.derive(type, type.raw().getSimpleName(), this::rule));
            } catch (IllegalArgumentException | ArithmeticException e) {
                throw new UsageException(
                        "parameter " + (gens.size() + 1) + " of "
                                + KotlinClass.sourceName(method.getDeclaringClass(), method.getName()),
                        String.valueOf(e.getMessage())
                                .replace("Gen.of", "Assay")
                                .replace("Use.forField or Use.forType", "a @Provide method"));
            }
        }
        return gens;
    }

    private Optional<Gen<?>> rule(TypeUse type, Function<TypeUse, Gen<?>> derive) {
        JqwikAnnotations.refuseOn(type);
        Narrowing narrowing = new Narrowing(type);
        Optional<Arbitrary<?>> start = narrowing.provider().map(name -> provided(name, type));
        if (start.isEmpty() && !new ValidationConstraints(type).narrows()) {
            start = Optional.ofNullable(builtIn(type, index -> Arbitraries.from(derive.apply(type.argument(index)))));
        }
        if (start.isEmpty() && !narrowing.isEmpty()) {
            start = Optional.of(Arbitraries.from(derive.apply(narrowing.typeWithout())));
        }
        return start.map(arbitrary -> narrowing.applyTo(arbitrary).gen());
    }

    private static @Nullable Arbitrary<?> builtIn(TypeUse type, IntFunction<Arbitrary<?>> argument) {
        if (type.raw().isArray()) {
            return argument.apply(0).array(type.raw());
        }
        return switch (type.raw().getName()) {
            case "java.util.List", "java.util.ArrayList", "java.util.Collection", "java.lang.Iterable" ->
                argument.apply(0).list();
            case "java.util.Set", "java.util.HashSet" -> argument.apply(0).set();
            case "java.util.Map", "java.util.HashMap" -> Arbitraries.maps(argument.apply(0), argument.apply(1));
            case "java.util.Iterator" -> argument.apply(0).iterator();
            case "java.util.stream.Stream" -> argument.apply(0).stream();
            default -> BY_TYPE.get(type.boxed());
        };
    }

    private Arbitrary<?> provided(String name, TypeUse type) {
        List<Method> providers = instances.classes().stream()
                .flatMap(ParameterGenerators::providersIn)
                .toList();
        Method provider = providers.stream()
                .filter(method ->
                        method.getName().equals(name) || nameOf(method).equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("no @Provide method is named '" + name + "'. "
                        + Spelling.hint(
                                name,
                                providers.stream()
                                        .map(ParameterGenerators::nameOf)
                                        .toList())));
        requireFit(provider, type);
        providersUsed.add(provider);
        if (provider.getParameterCount() == 0) {
            return call(provider);
        }
        if (!underway.add(provider)) {
            throw new UsageException("the provider '" + name + "' needs a value of its own");
        }
        List<Gen<?>> parameters = of(provider);
        underway.remove(provider);
        DeclaredParameters declared = new DeclaredParameters(provider);
        return Arbitraries.from(
                        Gen.<Object, Object[]>combine(parameters, values -> declared.arguments(values.toArray())))
                .flatMap(values -> call(provider, values).<Object>map(same -> same));
    }

    /** Those of a subtype come first. An overridden one counts, since its override need not repeat the annotation. */
    private static Stream<Method> providersIn(Class<?> type) {
        return Stream.concat(
                Stream.of(type.getDeclaredMethods())
                        .filter(method -> !method.isBridge() && AnnotationSupport.isAnnotated(method, Provide.class))
                        .sorted(Comparator.comparing(Method::toString)),
                Stream.concat(Stream.<Class<?>>ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(ParameterGenerators::providersIn));
    }

    private static void requireFit(Method provider, TypeUse wanted) {
        TypeUse returned = TypeUse.of(Object.class).resolve(provider.getAnnotatedReturnType());
        if (returned.raw() != Gen.class && !Arbitrary.class.isAssignableFrom(returned.raw())) {
            throw new UsageException(provider.getName() + " must return an Arbitrary or a Gen");
        }
        Class<?> given = returned.as(Arbitrary.class).argument(0).boxed();
        if (!wanted.boxed().isAssignableFrom(given) && !given.isAssignableFrom(wanted.boxed())) {
            throw new UsageException(provider.getName() + " provides " + given.getSimpleName() + ", and not "
                    + wanted.raw().getSimpleName());
        }
    }

    private Arbitrary<?> call(Method provider, Object... arguments) {
        Object made = new TestInstances.Bound(instances.ownerOf(provider), provider).call(arguments);
        if (made == null) {
            throw new UsageException(provider.getName() + " returned null");
        }
        return made instanceof Gen<?> gen ? Arbitraries.from(gen) : (Arbitrary<?>) made;
    }

    private static String nameOf(Method provider) {
        return AnnotationSupport.findAnnotation(provider, Provide.class)
                .map(Provide::value)
                .filter(name -> !name.isEmpty())
                .orElse(KotlinClass.sourceName(provider.getDeclaringClass(), provider.getName()));
    }
}
