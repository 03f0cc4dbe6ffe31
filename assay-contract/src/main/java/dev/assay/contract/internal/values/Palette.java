package dev.assay.contract.internal.values;

import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Validator;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Bool;
import dev.assay.contract.internal.model.Value.Bytes;
import dev.assay.contract.internal.model.Value.Null;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.gen.Gen;
import dev.assay.internal.choice.Generator;
import java.util.HashMap;
import java.util.Map;

/** What the values of one direction and taste are made from. It serves one thread. */
final class Palette {
    private final Taste taste;
    private final Validator validator;
    private final Heights heights;
    private final Map<Shape, Generator<? extends Value>> scalars = new HashMap<>();

    Palette(Direction direction, Taste taste) {
        this.taste = taste;
        this.validator = new Validator(direction);
        this.heights = new Heights(direction);
    }

    Taste taste() {
        return taste;
    }

    Validator validator() {
        return validator;
    }

    Heights heights() {
        return heights;
    }

    /** Kept, since reading a pattern takes milliseconds. */
    Generator<? extends Value> scalar(Shape shape) {
        return scalars.computeIfAbsent(shape, this::make);
    }

    private Generator<? extends Value> make(Shape shape) {
        if (shape instanceof Shape.Numeric number) {
            return NumberValues.of(number, taste);
        }
        if (shape instanceof Shape.Chars chars) {
            return Generator.mapping(TextValues.of(chars, taste), Str::new);
        }
        if (shape instanceof Shape.Blob blob) {
            int min = TextValues.clamped(taste == Taste.AWKWARD ? 0 : 6, blob.length());
            return Gen.bytes(min, Math.max(min, TextValues.clamped(4_096, blob.length())))
                    .map(Bytes::of);
        }
        if (shape instanceof Shape.Enumeration listed && !listed.values().isEmpty()) {
            return Gen.elements(listed.values());
        }
        if (shape == Shape.Simple.BOOLEAN) {
            // False is what a member that was dropped looks like.
            return taste == Taste.PLAIN
                    ? Gen.constant(new Bool(true))
                    : Gen.booleans().map(Bool::new);
        }
        return Gen.constant(Null.NULL);
    }
}
