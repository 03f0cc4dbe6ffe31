package dev.assay.contract.internal.smithy;

import dev.assay.contract.internal.model.Bound;
import dev.assay.contract.internal.model.Format;
import dev.assay.contract.internal.model.Member;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Size;
import dev.assay.contract.internal.model.TextPattern;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Null;
import dev.assay.contract.internal.model.Value.Str;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import software.amazon.smithy.model.traits.DefaultTrait;
import software.amazon.smithy.model.traits.EnumTrait;
import software.amazon.smithy.model.traits.EnumValueTrait;
import software.amazon.smithy.model.traits.IdempotencyTokenTrait;
import software.amazon.smithy.model.traits.LengthTrait;
import software.amazon.smithy.model.traits.PatternTrait;
import software.amazon.smithy.model.traits.RangeTrait;
import software.amazon.smithy.model.traits.RequiredTrait;
import software.amazon.smithy.model.traits.SparseTrait;
import software.amazon.smithy.model.traits.StreamingTrait;
import software.amazon.smithy.model.traits.UniqueItemsTrait;

/** Turns Smithy's shapes and their constraints into the gate's own. */
final class Shapes {
    private final Map<String, Shape> known = new HashMap<>();

    Member member(Slot slot) {
        Value fallback = slot.holder()
                .getTrait(DefaultTrait.class)
                .map(trait -> Literals.BASE64.value(slot, trait.toNode()))
                .filter(value -> value != Null.NULL)
                .orElse(null);
        boolean required = slot.holder().hasTrait(RequiredTrait.class) && fallback == null;
        return new Member(of(slot), required, null, fallback, slot.holder().hasTrait(IdempotencyTokenTrait.class));
    }

    /** A structure with no members gets no room for any, or it would be taken for a map. */
    Shape structure(Slot slot) {
        Map<String, Member> members = new LinkedHashMap<>();
        slot.members().forEach(member -> members.put(member.name(), member(member)));
        return struct(slot, members, members.isEmpty() ? new Size(0, 0) : Size.ANY);
    }

    private Shape of(Slot slot) {
        if (!slot.hasNamedMembers()) {
            return made(slot);
        }
        String id = slot.target().getId().toString();
        Shape earlier = known.get(id);
        if (earlier != null) {
            return earlier;
        }
        Shape.Named named = new Shape.Named(slot.target().getId().getName());
        known.put(id, named);
        named.define(made(slot));
        return named;
    }

    private Shape made(Slot slot) {
        return switch (slot.type()) {
            case BOOLEAN -> Shape.Simple.BOOLEAN;
            case BYTE -> ranged(slot, Shape.Numeric.integer(Byte.MIN_VALUE, Byte.MAX_VALUE));
            case SHORT -> ranged(slot, Shape.Numeric.integer(Short.MIN_VALUE, Short.MAX_VALUE));
            case INTEGER -> ranged(slot, Shape.Numeric.integer(Integer.MIN_VALUE, Integer.MAX_VALUE));
            case LONG -> ranged(slot, Shape.Numeric.integer(Long.MIN_VALUE, Long.MAX_VALUE));
            case BIG_INTEGER -> ranged(slot, Shape.Numeric.of(Shape.Precision.INTEGER));
            case BIG_DECIMAL -> ranged(slot, Shape.Numeric.of(Shape.Precision.DECIMAL));
            case FLOAT -> ranged(slot, new Shape.Numeric(Shape.Precision.FLOAT, null, null, List.of(), false));
            case DOUBLE -> ranged(slot, new Shape.Numeric(Shape.Precision.DOUBLE, null, null, List.of(), false));
            case STRING -> text(slot);
            case ENUM, INT_ENUM ->
                new Shape.Enumeration(slot.target().members().stream()
                        .map(member -> Literals.plain(
                                member.expectTrait(EnumValueTrait.class).toNode()))
                        .toList());
            case BLOB -> new Shape.Blob(size(slot));
            case TIMESTAMP ->
                Shape.Chars.of(slot.times() == Times.HTTP_DATE ? Format.INSTANT_IN_SECONDS : Format.INSTANT);
            case LIST, SET ->
                new Shape.Items(
                        List.of(),
                        element(slot),
                        size(slot),
                        slot.trait(UniqueItemsTrait.class).isPresent());
            case MAP -> new Shape.Struct("", Map.of(), Map.of(), element(slot), of(slot.key()), size(slot));
            case STRUCTURE -> structure(slot);
            case UNION -> union(slot);
            default -> Shape.Simple.ANYTHING;
        };
    }

    private Shape union(Slot slot) {
        if (slot.trait(StreamingTrait.class).isPresent()) {
            return new Shape.Unsupported("the event stream " + slot.target().getId() + " is not supported");
        }
        return Shape.any(slot.members().stream()
                .map(variant -> struct(slot, Map.of(variant.name(), Member.of(of(variant), true)), new Size(1, 1)))
                .toList());
    }

    private Shape element(Slot container) {
        Shape item = of(container.item());
        return container.trait(SparseTrait.class).isPresent() ? Shape.any(List.of(item, Shape.Simple.NULL)) : item;
    }

    @SuppressWarnings("deprecation") // Models in IDL 1.0 have no other way to list a string's values.
    private static Shape text(Slot slot) {
        Optional<EnumTrait> listed = slot.trait(EnumTrait.class);
        if (listed.isPresent()) {
            return new Shape.Enumeration(listed.get().getEnumDefinitionValues().stream()
                    .<Value>map(Str::new)
                    .toList());
        }
        try {
            return new Shape.Chars(
                    size(slot),
                    slot.trait(PatternTrait.class).stream()
                            .map(pattern -> TextPattern.of(pattern.getValue()))
                            .toList(),
                    null);
        } catch (PatternSyntaxException e) {
            return new Shape.Unsupported(
                    "the pattern of " + slot.holder().getId() + " cannot be read: " + e.getDescription());
        }
    }

    private static Shape struct(Slot slot, Map<String, Member> members, Size size) {
        return new Shape.Struct(
                slot.target().getId().getName(), members, Map.of(), Shape.Simple.ANYTHING, Shape.Simple.ANYTHING, size);
    }

    private static Shape ranged(Slot slot, Shape.Numeric widest) {
        Optional<RangeTrait> range = slot.trait(RangeTrait.class);
        return widest.within(
                range.flatMap(RangeTrait::getMin)
                        .map(min -> new Bound(min, false))
                        .orElse(null),
                range.flatMap(RangeTrait::getMax)
                        .map(max -> new Bound(max, false))
                        .orElse(null));
    }

    private static Size size(Slot slot) {
        Optional<LengthTrait> length = slot.trait(LengthTrait.class);
        return new Size(
                (int) Math.min(
                        Integer.MAX_VALUE, length.flatMap(LengthTrait::getMin).orElse(0L)),
                (int) Math.min(
                        Integer.MAX_VALUE, length.flatMap(LengthTrait::getMax).orElse(Long.MAX_VALUE)));
    }
}
