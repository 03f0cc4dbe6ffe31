package dev.assay.gen;

import java.lang.reflect.ParameterizedType;

/** Names a generic type for {@link Gen#of(TypeOf, Use...)}, as in {@code new TypeOf<List<Order>>() {}}. */
public abstract class TypeOf<T> {
    protected TypeOf() {
        if (!(getClass().getGenericSuperclass() instanceof ParameterizedType)) {
            throw new IllegalArgumentException("TypeOf needs a type argument, as in new TypeOf<List<Order>>() {}");
        }
    }
}
