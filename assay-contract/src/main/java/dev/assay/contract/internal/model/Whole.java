package dev.assay.contract.internal.model;

import dev.assay.contract.internal.model.Value.Obj;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A message as one structure, which is how code holds it: the members of a spread body stand beside the rest. */
public record Whole(Layout layout) {
    public Shape.Struct shape() {
        Optional<Shape.Struct> body = spread().flatMap(field -> field.shape().as(Shape.Struct.class));
        Map<String, Member> members = new LinkedHashMap<>(
                layout.keeping(field -> !field.isSpread()).shape().members());
        body.ifPresent(struct -> members.putAll(struct.members()));
        return Shape.Struct.of(body.map(Shape.Struct::name).orElse(""), members);
    }

    public Obj joined(Obj byField) {
        Map<String, Value> members = new LinkedHashMap<>(byField.members());
        spread().ifPresent(field -> {
            if (members.remove(field.key()) instanceof Obj body) {
                members.putAll(body.members());
            }
        });
        return new Obj(members);
    }

    public Obj parted(Obj whole) {
        Map<String, Value> rest = new LinkedHashMap<>(whole.members());
        Map<String, Value> byField = new LinkedHashMap<>();
        for (Field field : layout.fields()) {
            Value value = field.isSpread() ? null : rest.remove(field.key());
            if (value != null) {
                byField.put(field.key(), field.place() == Place.QUERY ? withoutNamedParameters(field, value) : value);
            }
        }
        spread().ifPresentOrElse(field -> byField.put(field.key(), new Obj(rest)), () -> byField.putAll(rest));
        return new Obj(byField);
    }

    /** A server may put every parameter in a map of them, though it was sent in a field of its own. */
    private static Value withoutNamedParameters(Field field, Value value) {
        if (!(value instanceof Obj map)) {
            return value;
        }
        Map<String, Value> entries = new LinkedHashMap<>(map.members());
        entries.keySet().removeAll(field.encoding().parts().keySet());
        return new Obj(entries);
    }

    private Optional<Field> spread() {
        return layout.body().filter(Field::isSpread);
    }
}
