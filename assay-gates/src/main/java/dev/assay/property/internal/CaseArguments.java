package dev.assay.property.internal;

import dev.assay.gen.Draw;
import dev.assay.internal.text.ValueFormatter;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The arguments of one case. */
public record CaseArguments(List<@Nullable Object> all) {
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // Its generator made it for this body.
    public <T> T at(int index) {
        return (T) all.get(index);
    }

    /** One a line. What the test draws for itself is listed apart. */
    String shown() {
        return all.stream()
                .filter(value -> !(value instanceof Draw))
                .map(ValueFormatter::of)
                .collect(Collectors.joining("\n"));
    }
}
