package dev.assay.contract.internal.model;

import java.util.Optional;
import java.util.function.IntPredicate;

/** What a field can hold once it is written down. */
public interface Carrier {
    /** For a wire of which nothing is known, and which is trusted with any value. */
    Carrier LOSSLESS = new Carrier() {
        @Override
        public IntPredicate alphabet(Field field) {
            return point -> true;
        }

        @Override
        public Optional<Value> carried(Field field, Value value) {
            return Optional.of(value);
        }
    };

    /** The code points that text in a field can hold. */
    IntPredicate alphabet(Field field);

    /** The value that a receiver reads when this one is written, which is nothing if the field seems left out. */
    Optional<Value> carried(Field field, Value value);
}
