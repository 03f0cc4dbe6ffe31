package dev.assay.contract.internal.model;

import java.util.List;

/**
 * A member of a message, bound to its place on the wire.
 *
 * @param key what the message's values call it: its name, unless another field has that too
 * @param name what the wire calls it
 */
public record Field(String key, String name, Place place, Member member, Encoding encoding, List<Value> examples) {
    public static final String BODY = "body";

    public Shape shape() {
        return member.shape();
    }

    public boolean isSpread() {
        return encoding.style() == Encoding.Style.SPREAD;
    }

    public Field shaped(Shape other) {
        return new Field(key, name, place, member.shaped(other), encoding, examples);
    }
}
