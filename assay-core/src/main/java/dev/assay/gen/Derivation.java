package dev.assay.gen;

import static java.util.Objects.requireNonNull;

import dev.assay.gen.internal.derivation.DeclaredParameters;
import dev.assay.gen.internal.derivation.ObjectFactory;
import dev.assay.gen.internal.derivation.ObjectGenerator;
import dev.assay.gen.internal.derivation.TypeDepths;
import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.gen.internal.derivation.ValidationConstraints;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.kotlin.KotlinClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Makes a generator from the structure of a type. */
final class Derivation {
    private static final int MAX_NESTING = 64;

    private final List<Use> overrides;
    private final BiFunction<TypeUse, Function<TypeUse, Gen<?>>, Optional<Gen<?>>> rule;
    private final Set<Use> used = new HashSet<>();
    private final Map<TypeUse, Gen<?>> derived = new HashMap<>();
    private final Set<TypeUse> underway = new HashSet<>();
    private final TypeDepths depths = new TypeDepths(
            type -> overrideFor(type).isPresent(),
            (owner, slot) -> overrideFor(owner, slot).isPresent());

    private Derivation(List<Use> overrides, BiFunction<TypeUse, Function<TypeUse, Gen<?>>, Optional<Gen<?>>> rule) {
        this.overrides = overrides;
        this.rule = rule;
    }

    /** The rule is asked first about each type, and is given the way to derive others. {@code Builders} calls this. */
    static Gen<?> byRule(
            TypeUse type, String name, BiFunction<TypeUse, Function<TypeUse, Gen<?>>, Optional<Gen<?>>> rule) {
        return new Derivation(List.of(), rule).derive(type, name);
    }

    @SuppressWarnings("unchecked") // It was derived from that type.
    static <T> Generator<T> of(TypeUse type, Use... overrides) {
        String name = type.raw().getSimpleName();
        Derivation derivation = new Derivation(List.of(overrides), (each, derive) -> Optional.empty());
        Gen<?> gen = derivation.derive(type, name);
        for (Use override : overrides) {
            if (override.field.isPresent() && !derivation.used.contains(override)) {
                throw new IllegalArgumentException("Gen.of(" + name + ") has no use for the field "
                        + override.type.getSimpleName() + "." + override.field.get() + ". Check its name.");
            }
        }
        return (Generator<T>) gen.generator;
    }

    private Gen<?> derive(TypeUse type, String path) {
        ValidationConstraints limits = new ValidationConstraints(type);
        if (limits.has("Null")) {
            return Gen.elements(Collections.singletonList(null));
        }
        Gen<?> gen = overrideFor(type)
                .or(() -> rule.apply(type, part -> derive(part, part.raw() == type.raw() ? path : path + "[]")))
                .or(() -> builtIn(type, limits, path))
                .orElseGet(() -> composite(type.bare(), path));
        return limits.admitsNull() && !type.raw().isPrimitive() ? gen.orNull() : gen;
    }

    private Optional<Gen<?>> builtIn(TypeUse type, ValidationConstraints limits, String path) {
        try {
            if (type.raw().isEnum()) {
                return Optional.of(Gen.elements(List.of(type.raw().getEnumConstants())));
            }
            return JdkCollections.of(type, limits, index -> derive(type.argument(index), path + "[]"))
                    .or(() -> TypeUse.isOfJdk(type.boxed()) ? JdkScalars.of(type.boxed(), limits) : Optional.empty());
        } catch (Underivable e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new Underivable(path, String.valueOf(e.getMessage()));
        }
    }

    private Gen<?> composite(TypeUse type, String path) {
        if (!derived.containsKey(type)) {
            if (!underway.add(type)) {
                return reference(type);
            }
            if (underway.size() > MAX_NESTING) {
                throw new Underivable(path, "it is nested more than " + MAX_NESTING + " types deep");
            }
            derived.put(type, type.alternatives().isEmpty() ? object(type, path) : subtypes(type, path));
            underway.remove(type);
        }
        return requireNonNull(derived.get(type));
    }

    private Gen<?> reference(TypeUse type) {
        return new Gen<>(new Generator<Object>(
                source -> source.drawRecursively(requireNonNull(derived.get(type)).generator), "reference"));
    }

    /** Those that end soonest come first, since the first is what ends a deep value. */
    private Gen<?> subtypes(TypeUse type, String path) {
        List<Gen<?>> alternatives = TypeDepths.subtypes(type)
                .sorted(Comparator.comparingInt(depths::of))
                .<Gen<?>>map(child -> derive(child, path + "(" + child.raw().getSimpleName() + ")"))
                .toList();
        return Gen.oneOf(alternatives);
    }

    private Gen<?> object(TypeUse type, String path) {
        String name = type.raw().getName();
        if (TypeUse.isOfJdk(type.raw())) {
            throw new Underivable(path, name + " is not a type that it knows");
        }
        if (type.raw() == DeclaredParameters.Lost.class) {
            throw new Underivable(path, "Kotlin does not keep the type arguments of a value class");
        }
        if (type.isAbstract()) {
            throw new Underivable(path, name + " is abstract and not sealed");
        }
        Optional<KotlinClass> singleton = KotlinClass.of(type.raw()).filter(KotlinClass::isObject);
        if (singleton.isPresent()) {
            return Gen.constant(singleton.get().instance());
        }
        ObjectFactory factory = ObjectFactory.of(type)
                .orElseThrow(() -> new Underivable(path, name + " has no constructor that it can call"));
        List<Generator<?>> parts = new ArrayList<>();
        for (ObjectFactory.Slot slot : factory.slots()) {
            String slotPath = path + "." + slot.name();
            Optional<Use> own = overrideFor(type, slot);
            own.ifPresent(used::add);
            parts.add((own.isPresent() ? own.get().gen : derive(slot.shape(), slotPath)).generator);
            if (own.isEmpty() && depths.of(slot.shape()) == TypeDepths.ENDLESS) {
                throw new Underivable(slotPath, "every value of it would have to hold another, without end");
            }
        }
        return new Gen<>(ObjectGenerator.of(factory, parts, type.raw()));
    }

    private Optional<Gen<?>> overrideFor(TypeUse type) {
        return overrides.stream()
                .filter(use -> use.field.isEmpty() && TypeUse.of(use.type).boxed() == type.boxed())
                .<Gen<?>>map(use -> use.gen)
                .reduce((earlier, later) -> later);
    }

    private Optional<Use> overrideFor(TypeUse owner, ObjectFactory.Slot slot) {
        return overrides.stream()
                .filter(use -> use.type.isAssignableFrom(owner.raw()) && use.field.equals(Optional.of(slot.name())))
                .reduce((earlier, later) -> later);
    }

    private static final class Underivable extends IllegalArgumentException {
        Underivable(String path, String cause) {
            super("Gen.of cannot derive " + path + ": " + cause
                    + ". Supply a generator with Use.forField or Use.forType.");
        }
    }
}
