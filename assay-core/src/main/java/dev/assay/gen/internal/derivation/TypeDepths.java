package dev.assay.gen.internal.derivation;

import dev.assay.internal.kotlin.KotlinClass;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many objects deep the smallest value of a type is. */
public final class TypeDepths {
    public static final int ENDLESS = Integer.MAX_VALUE;

    private static final int MAX_DEPTH = 64;

    private final Predicate<TypeUse> isSupplied;
    private final BiPredicate<TypeUse, ObjectFactory.Slot> isSlotSupplied;
    private final Map<TypeUse, Map<Integer, Boolean>> known = new HashMap<>();

    /** What the user supplies has no depth. */
    public TypeDepths(Predicate<TypeUse> isSupplied, BiPredicate<TypeUse, ObjectFactory.Slot> isSlotSupplied) {
        this.isSupplied = isSupplied;
        this.isSlotSupplied = isSlotSupplied;
    }

    public static Stream<TypeUse> subtypes(TypeUse sealed) {
        return sealed.alternatives().stream().flatMap(child -> sealed.subtype(child).stream());
    }

    public int of(TypeUse shape) {
        return IntStream.range(0, MAX_DEPTH)
                .filter(depth -> fits(shape, depth))
                .findFirst()
                .orElse(ENDLESS);
    }

    private boolean fits(TypeUse shape, int depth) {
        Map<Integer, Boolean> byDepth = known.computeIfAbsent(shape, key -> new HashMap<>());
        Boolean fits = byDepth.get(depth);
        if (fits == null) {
            fits = workOut(shape, depth);
            byDepth.put(depth, fits);
        }
        return fits;
    }

    private boolean workOut(TypeUse shape, int depth) {
        ValidationConstraints limits = new ValidationConstraints(shape);
        if (limits.admitsNull() || limits.has("Null") || shape.raw().isEnum() || isSupplied.test(shape)) {
            return true;
        }
        if (TypeUse.isOfJdk(shape.boxed()) || shape.raw().isArray()) {
            return limits.minSize() == 0 || shape.arguments().stream().allMatch(element -> fits(element, depth));
        }
        if (KotlinClass.of(shape.raw()).filter(KotlinClass::isObject).isPresent()) {
            return true;
        }
        if (!shape.alternatives().isEmpty()) {
            return subtypes(shape).anyMatch(child -> fits(child, depth));
        }
        return depth > 0
                && ObjectFactory.of(shape).stream()
                        .flatMap(factory -> factory.slots().stream())
                        .allMatch(slot -> isSlotSupplied.test(shape, slot) || fits(slot.shape(), depth - 1));
    }
}
