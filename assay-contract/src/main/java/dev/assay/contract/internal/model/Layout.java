package dev.assay.contract.internal.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The fields of a message. A message with a choice of media types has a layout for each. */
public record Layout(List<Field> fields) {
    public Shape.Struct shape() {
        Map<String, Member> members = new LinkedHashMap<>();
        fields.forEach(field -> members.put(field.key(), field.member()));
        return Shape.Struct.of("", members);
    }

    public List<Field> in(Place place) {
        return fields.stream().filter(field -> field.place() == place).toList();
    }

    public Optional<Field> body() {
        return in(Place.BODY).stream().findFirst();
    }

    public Optional<Field> field(String key) {
        return fields.stream().filter(field -> field.key().equals(key)).findFirst();
    }

    public Layout keeping(Predicate<Field> wanted) {
        return new Layout(fields.stream().filter(wanted).toList());
    }
}
