package dev.assay.contract.internal.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Flattens references, unions and intersections. An alternative may admit more than its shape does, as negations and
 * exclusiveness are dropped, so whatever is made from one must still be validated.
 */
final class Merger {
    private static final int MAX_ALTERNATIVES = 256;

    private Merger() {}

    static List<Shape> alternatives(Shape shape) {
        List<Shape> flat = flatten(shape);
        if (flat.size() == 1) {
            return flat.get(0) instanceof Shape.Loose loose ? loose.byType() : flat;
        }
        return flat.stream()
                .flatMap(each -> each instanceof Shape.Loose loose ? loose.byType().stream() : Stream.of(each))
                .toList();
    }

    private static List<Shape> flatten(Shape shape) {
        if (shape instanceof Shape.Named named) {
            List<Shape> flat = flatten(named.target());
            boolean isOneType =
                    flat.stream().filter(each -> each != Shape.Simple.NULL).count() == 1;
            return isOneType
                    ? flat.stream().map(each -> renamed(each, named.name())).toList()
                    : flat;
        }
        if (shape instanceof Shape.Union union) {
            return union.options().stream()
                    .flatMap(option -> flatten(option).stream())
                    .limit(MAX_ALTERNATIVES)
                    .toList();
        }
        if (shape instanceof Shape.All all) {
            return all.merged(() -> all.parts().stream()
                    .map(Merger::flatten)
                    .reduce(Merger::product)
                    .orElseThrow());
        }
        if (shape instanceof Shape.Not not) {
            return not.excluded() == Shape.Simple.ANYTHING ? List.of() : List.of(Shape.Simple.ANYTHING);
        }
        return List.of(shape);
    }

    private static Shape renamed(Shape shape, String name) {
        if (shape instanceof Shape.Loose loose) {
            return new Shape.Loose(
                    loose.byType().stream().map(each -> renamed(each, name)).toList());
        }
        return shape instanceof Shape.Struct s
                ? new Shape.Struct(name, s.members(), s.patterned(), s.rest(), s.keys(), s.size())
                : shape;
    }

    private static List<Shape> product(List<Shape> left, List<Shape> right) {
        return left.stream()
                .flatMap(first -> right.stream().flatMap(second -> meet(first, second).stream()))
                .limit(MAX_ALTERNATIVES)
                .toList();
    }

    private static Optional<Shape> meet(Shape first, Shape second) {
        return absorb(first, second)
                .or(() -> absorb(second, first))
                .or(() -> ofOneType(first, second))
                .filter(met ->
                        !(met instanceof Shape.Enumeration none && none.values().isEmpty()));
    }

    /** The meeting of shapes where the first decides the result, whatever the type of the other. */
    private static Optional<Shape> absorb(Shape shape, Shape other) {
        if (other == Shape.Simple.ANYTHING || shape instanceof Shape.Unsupported) {
            return Optional.of(shape);
        }
        if (shape instanceof Shape.Enumeration listed) {
            Validator validator = new Validator(Direction.REQUEST);
            return Optional.of(new Shape.Enumeration(listed.values().stream()
                    .filter(value -> validator.accepts(other, value))
                    .toList()));
        }
        if (!(shape instanceof Shape.Loose loose) || other instanceof Shape.Enumeration) {
            return Optional.empty();
        }
        if (other instanceof Shape.Loose more) {
            Stream<Shape> met =
                    loose.byType().stream().map(each -> absorb(more, each).orElse(each));
            Stream<Shape> others = more.byType().stream()
                    .filter(each -> loose.byType().stream().noneMatch(each.getClass()::isInstance));
            return Optional.of(new Shape.Loose(Stream.concat(met, others).toList()));
        }
        return Optional.of(loose.byType().stream()
                .flatMap(each -> ofOneType(other, each).stream())
                .findFirst()
                .orElse(other));
    }

    private static Optional<Shape> ofOneType(Shape first, Shape second) {
        if (first instanceof Shape.Numeric a && second instanceof Shape.Numeric b) {
            Shape.Precision narrower = Collections.min(List.of(a.precision(), b.precision()));
            return Optional.of(new Shape.Numeric(
                            narrower, a.min(), a.max(), joined(a.steps(), b.steps()), a.finite() || b.finite())
                    .within(b.min(), b.max()));
        }
        if (first instanceof Shape.Chars a && second instanceof Shape.Chars b) {
            return Optional.of(new Shape.Chars(
                    a.length().and(b.length()),
                    joined(a.patterns(), b.patterns()),
                    a.format() == null ? b.format() : a.format()));
        }
        if (first instanceof Shape.Blob a && second instanceof Shape.Blob b) {
            return Optional.of(new Shape.Blob(a.length().and(b.length())));
        }
        if (first instanceof Shape.Items a && second instanceof Shape.Items b) {
            List<Shape> leading = IntStream.range(
                            0, Math.max(a.leading().size(), b.leading().size()))
                    .mapToObj(index -> both(a.at(index), b.at(index)))
                    .toList();
            return Optional.of(new Shape.Items(
                    leading, both(a.rest(), b.rest()), a.size().and(b.size()), a.unique() || b.unique()));
        }
        if (first instanceof Shape.Struct a && second instanceof Shape.Struct b) {
            return Optional.of(structures(a, b));
        }
        return first.equals(second) ? Optional.of(first) : Optional.empty();
    }

    private static Shape structures(Shape.Struct a, Shape.Struct b) {
        Map<String, Member> members = new LinkedHashMap<>();
        a.members()
                .forEach((name, member) ->
                        members.put(name, member.and(b.members().getOrDefault(name, Member.of(b.at(name), false)))));
        b.members().forEach((name, member) -> members.putIfAbsent(name, member.and(Member.of(a.at(name), false))));
        Map<TextPattern, Shape> patterned = new LinkedHashMap<>(a.patterned());
        b.patterned().forEach((pattern, shape) -> patterned.merge(pattern, shape, Merger::both));
        return new Shape.Struct(
                a.name().isEmpty() ? b.name() : a.name(),
                members,
                patterned,
                both(a.rest(), b.rest()),
                both(a.keys(), b.keys()),
                a.size().and(b.size()));
    }

    private static Shape both(Shape first, Shape second) {
        return Shape.all(List.of(first, second));
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
