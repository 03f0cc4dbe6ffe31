package dev.assay.contract.internal.model;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that a member may have. */
public sealed interface Shape {

    enum Simple implements Shape {
        ANYTHING,
        NULL,
        BOOLEAN
    }

    /** From the narrowest to the widest. */
    enum Precision {
        INTEGER,
        FLOAT,
        DOUBLE,
        DECIMAL
    }

    /**
     * A number.
     *
     * @param steps what it must be a multiple of
     * @param finite false if NaN and the infinities are values too
     */
    record Numeric(
            Precision precision,
            @Nullable Bound min,
            @Nullable Bound max,
            List<BigDecimal> steps,
            boolean finite) implements Shape {
        public static Numeric of(Precision precision) {
            return new Numeric(precision, null, null, List.of(), true);
        }

        public static Numeric integer(long min, long max) {
            return of(Precision.INTEGER).within(Bound.inclusive(min), Bound.inclusive(max));
        }

        public Numeric within(@Nullable Bound low, @Nullable Bound high) {
            return new Numeric(precision, Bound.tighter(min, low, 1), Bound.tighter(max, high, -1), steps, finite);
        }
    }

    record Chars(
            Size length,
            List<TextPattern> patterns,
            @Nullable Format format) implements Shape {
        public static Chars of(@Nullable Format format) {
            return new Chars(Size.ANY, List.of(), format);
        }
    }

    record Blob(Size length) implements Shape {}

    /** A list, whose first items may each have a shape of their own. */
    record Items(List<Shape> leading, Shape rest, Size size, boolean unique) implements Shape {
        public Shape at(int index) {
            return index < leading.size() ? leading.get(index) : rest;
        }
    }

    /**
     * A structure or a map.
     *
     * @param name what generated code would call its type, or empty
     * @param patterned the shapes of members whose names match a pattern
     * @param rest the shape of any other member
     */
    record Struct(
            String name,
            Map<String, Member> members,
            Map<TextPattern, Shape> patterned,
            Shape rest,
            Shape keys,
            Size size)
            implements Shape {
        public static Struct of(String name, Map<String, Member> members) {
            return new Struct(name, members, Map.of(), Simple.ANYTHING, Simple.ANYTHING, Size.ANY);
        }

        public Shape at(String key) {
            Member member = members.get(key);
            if (patterned.isEmpty()) {
                return member == null ? rest : member.shape();
            }
            List<Shape> all = new ArrayList<>(member == null ? List.of() : List.of(member.shape()));
            patterned.forEach((pattern, shape) -> {
                if (pattern.admits(key)) {
                    all.add(shape);
                }
            });
            return all.isEmpty() ? rest : all(all);
        }
    }

    record Enumeration(List<Value> values) implements Shape {}

    /** At least one of the options, or exactly one if it is exclusive. */
    record Union(List<Shape> options, boolean exclusive) implements Shape {}

    record Not(Shape excluded) implements Shape {}

    /** Constraints that each hold for one type of value, and let values of the other types through. */
    record Loose(List<Shape> byType) implements Shape {}

    /** What the model says but Assay cannot follow. Every value passes, and none can be made. */
    record Unsupported(String reason) implements Shape {}

    /** All of the parts at once. */
    final class All implements Shape {
        private final List<Shape> parts;
        private volatile @Nullable List<Shape> merged;

        private All(List<Shape> parts) {
            this.parts = parts;
        }

        public List<Shape> parts() {
            return parts;
        }

        List<Shape> merged(Supplier<List<Shape>> merge) {
            List<Shape> known = merged;
            if (known == null) {
                known = merge.get();
                merged = known;
            }
            return known;
        }
    }

    /** A shape with a name. It is defined after it is made, so that it can contain itself. */
    final class Named implements Shape {
        private final String name;
        private @Nullable Shape target;

        public Named(String name) {
            this.name = name;
        }

        public String name() {
            return name;
        }

        public Shape target() {
            return requireNonNull(target, name);
        }

        public void define(Shape definition) {
            target = definition;
        }
    }

    static Shape all(List<Shape> parts) {
        List<Shape> binding = parts.stream()
                .filter(part -> part != Simple.ANYTHING)
                .distinct()
                .toList();
        return binding.isEmpty() ? Simple.ANYTHING : binding.size() == 1 ? binding.get(0) : new All(binding);
    }

    static Shape any(List<Shape> options) {
        return options.size() == 1 ? options.get(0) : new Union(options, false);
    }

    /** This shape with its references followed and its parts merged: the plain shapes that a value can have. */
    default List<Shape> alternatives() {
        return Merger.alternatives(this);
    }

    /** The shape of a member, in the alternative that declares it or else in the first structure. */
    default Shape ofMember(String name) {
        return alternatives().stream()
                .filter(Struct.class::isInstance)
                .map(Struct.class::cast)
                .min(Comparator.comparing(struct -> !struct.members().containsKey(name)))
                .map(struct -> struct.at(name))
                .orElse(Simple.ANYTHING);
    }

    /** The first alternative of a type. */
    default <S extends Shape> Optional<S> as(Class<S> type) {
        return alternatives().stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
