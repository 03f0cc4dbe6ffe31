package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.DataShape;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.FieldLocation;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.ShapeValidator;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.spec.ValuesNames;
import dev.assay.contract.internal.wire.JsonText;
import dev.assay.contract.internal.wire.TextToValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Fills the fields outside a path that name a resource, such as the {@code product_id} of a new order. */
final class ResourceReferences {
    /** What a write may have to repeat of the resource that it changes. */
    private static final Set<String> REPEATED = Set.of("id", "sha");

    private final ResourcePaths paths;
    private final Map<String, List<ResourcePath>> byIdName;
    private final Map<String, List<Reference>> byRoute = new HashMap<>();

    /** A field, and the kind that it names. With no kind, it repeats a member or a label of the request's own resource. */
    private record Reference(String key, String name, DataShape shape, Optional<ResourcePath> kind) {}

    ResourceReferences(ResourcePaths paths) {
        this.paths = paths;
        this.byIdName = paths.all().stream().collect(Collectors.groupingBy(path -> path.noun() + "id"));
    }

    /** Values by the key of a field, or by {@code body.NAME}. */
    Map<String, Value> of(Operation operation, Optional<Resource> own, ResourceStock stock) {
        Map<String, Value> values = new HashMap<>();
        for (Reference reference : byRoute.computeIfAbsent(operation.route(), route -> references(operation))) {
            Optional<Value> value = reference.kind.isEmpty()
                    ? own.flatMap(resource -> resource.members().get(reference.name))
                    : stock.at(reference.kind.get()).stream()
                            .filter(other -> other.mayBeChanged()
                                    || operation.isSafe()
                                    || operation.method().equals("POST"))
                            .min(Comparator.comparing(
                                    other -> own.filter(mine -> other.isWithin(mine) || mine.isWithin(other))
                                            .isEmpty()))
                            .map(other -> other.members()
                                    .get("id")
                                    .orElse(other.labels().get(other.labels().size() - 1)));
            value.map(found -> TextToValue.typed(JsonText.plain(found), reference.shape))
                    .filter(typed -> new ShapeValidator(Direction.REQUEST).accepts(reference.shape, typed))
                    .ifPresent(typed -> values.put(reference.key, typed));
        }
        return values;
    }

    private List<Reference> references(Operation operation) {
        List<Reference> references = new ArrayList<>();
        Optional<ResourcePath> home = paths.of(operation);
        new TreeMap<>(ValuesNames.of(operation)).forEach((key, shape) -> {
            Optional<MessageField> field = operation.inputs().get(0).field(key);
            String name = field.isPresent() ? key : ValuesNames.memberOf(key);
            if (field.isEmpty() && REPEATED.contains(name) && paths.actsOnWhole(operation)) {
                references.add(new Reference(key, name, shape, Optional.empty()));
            } else if (field.stream()
                    .allMatch(query -> query.place() == FieldLocation.QUERY
                            && query.member().required())) {
                byIdName.getOrDefault(ModelWords.squeezed(name), List.of()).stream()
                        .filter(kind -> !kind.collection().equals(paths.patternOf(operation)))
                        .filter(kind -> kind.parent() == null
                                || home.filter(path -> path.isWithin(kind.parent()))
                                        .isPresent())
                        .findFirst()
                        .ifPresent(kind -> references.add(new Reference(key, name, shape, Optional.of(kind))));
            }
        });
        return references;
    }
}
