package dev.assay.contract.internal.smithy;

import java.util.List;
import java.util.Optional;
import software.amazon.smithy.model.Model;
import software.amazon.smithy.model.shapes.MemberShape;
import software.amazon.smithy.model.shapes.Shape;
import software.amazon.smithy.model.shapes.ShapeType;
import software.amazon.smithy.model.traits.TimestampFormatTrait;
import software.amazon.smithy.model.traits.Trait;

/**
 * A member together with its target, or a structure by itself.
 *
 * @param usualTimes how timestamps are written here, unless a trait says otherwise
 */
record Slot(Model model, Shape holder, Shape target, Times usualTimes) {
    static Slot of(Model model, Shape holder, Times usualTimes) {
        Shape target = holder instanceof MemberShape member ? model.expectShape(member.getTarget()) : holder;
        return new Slot(model, holder, target, usualTimes);
    }

    String name() {
        return holder.getId().getMember().orElse(holder.getId().getName());
    }

    ShapeType type() {
        return target.getType();
    }

    boolean isList() {
        return target.isListShape();
    }

    boolean hasNamedMembers() {
        return target.isStructureShape() || target.isUnionShape();
    }

    boolean isFloating() {
        return target.isFloatShape() || target.isDoubleShape();
    }

    /** The member's own trait, or else its target's. */
    <T extends Trait> Optional<T> trait(Class<T> type) {
        return holder.getTrait(type).or(() -> target.getTrait(type));
    }

    Times times() {
        return trait(TimestampFormatTrait.class)
                .map(format -> Times.named(format.getValue()))
                .orElse(usualTimes);
    }

    List<Slot> members() {
        return target.members().stream().map(this::inner).toList();
    }

    /** The member of this name, or the value of a map. */
    Optional<Slot> at(String name) {
        return target.getMember(hasNamedMembers() ? name : "value").map(this::inner);
    }

    Slot item() {
        return inner(target.getMember(isList() ? "member" : "value").orElseThrow());
    }

    Slot key() {
        return inner(target.getMember("key").orElseThrow());
    }

    private Slot inner(MemberShape member) {
        return of(model, member, usualTimes);
    }
}
