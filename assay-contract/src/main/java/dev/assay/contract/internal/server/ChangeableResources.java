package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.wire.JsonText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resources that the check made or was given, by their labels. It outlasts the stock, which keeps only a few. */
final class ChangeableResources {
    private final Set<List<String>> names = new HashSet<>();

    /** The resource is the one at this path, or one of those above it. */
    void add(@Nullable ResourcePath path, Resource resource) {
        for (ResourcePath each = path; each != null; each = each.parent()) {
            if (each.labels().size() == resource.labels().size()) {
                names.add(nameOf(each, resource.labels()));
            }
        }
    }

    /** Whether these labels lead to one of them, or to a part of one. */
    boolean contains(@Nullable ResourcePath path, List<Value> labels) {
        return path != null && (names.contains(nameOf(path, labels)) || contains(path.parent(), labels));
    }

    private static List<String> nameOf(ResourcePath path, List<Value> labels) {
        return Stream.concat(
                        Stream.of(path.pattern()),
                        labels.stream().limit(path.labels().size()).map(JsonText::plain))
                .toList();
    }
}
