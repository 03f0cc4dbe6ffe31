package dev.assay.contract.internal.spec;

import dev.assay.contract.internal.model.ApiModel;
import dev.assay.contract.internal.model.DataShape;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.FieldLocation;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The names that {@code values} may give, and the check that each entry has one. */
public final class ValuesNames {
    private ValuesNames() {}

    /** The shape of each field by its key, and of each member of the body by {@code body.NAME}. */
    public static Map<String, DataShape> of(Operation operation) {
        Map<String, DataShape> shapes = new HashMap<>();
        operation.inputs().stream().flatMap(layout -> layout.fields().stream()).forEach(field -> {
            if (field.place() != FieldLocation.BODY) {
                shapes.put(field.key(), field.shape());
                return;
            }
            for (DataShape alternative : field.shape().alternatives()) {
                if (alternative instanceof DataShape.Struct body) {
                    body.members().forEach((name, member) -> {
                        if (member.travels(Direction.REQUEST)) {
                            shapes.putIfAbsent(MessageField.BODY + "." + name, member.shape());
                        }
                    });
                }
            }
        });
        return shapes;
    }

    /** The name in a key such as {@code body.NAME}. */
    public static String memberOf(String key) {
        return key.substring(key.indexOf('.') + 1);
    }

    /**
     * Refuses an entry that would never be used. One for an operation that is left out may stay, so that a check can be
     * narrowed, unless it looks like a slip for a name that the chosen operations have.
     *
     * @throws UsageException with the nearest right name
     */
    public static void validate(ApiModel model, Settings settings) {
        settings.map(ContractKeys.VALUES).forEach((name, entry) -> {
            if (entry.own().isEmpty()) {
                ofOperations(model.operations(), name, entry.byParameter().keySet(), settings);
            } else {
                ofParameter(model.operations(), name, settings);
            }
        });
    }

    private static void ofOperations(List<Operation> all, String glob, Set<String> parameters, Settings settings) {
        Set<String> known = names(all.stream()
                .filter(OperationSelector.required(all, glob, settings, ContractKeys.VALUES))
                .toList());
        if (parameters.isEmpty()) {
            throw settings.error(ContractKeys.VALUES, "'" + glob + "' gives no value");
        }
        for (String parameter : parameters) {
            if (!known.contains(parameter)) {
                throw settings.error(
                        ContractKeys.VALUES,
                        "there is no parameter '" + parameter + "' in " + glob + ". " + hint(parameter, known));
            }
        }
    }

    private static void ofParameter(List<Operation> all, String name, Settings settings) {
        Set<String> chosen = names(OperationSelector.selected(all, settings));
        if (chosen.contains(name)) {
            return;
        }
        Set<String> anywhere = names(all);
        if (!anywhere.contains(name)) {
            boolean isOperation = all.stream().anyMatch(OperationSelector.matching(name));
            throw settings.error(
                    ContractKeys.VALUES,
                    "there is no parameter '" + name + "'. "
                            + (isOperation
                                    ? "Under an operation, give a mapping from its parameters to their values."
                                    : hint(name, chosen.isEmpty() ? anywhere : chosen)));
        }
        if (sameButForPlace(name, chosen).isPresent()) {
            throw settings.error(
                    ContractKeys.VALUES,
                    "there is no parameter '" + name + "' in the chosen operations. " + hint(name, chosen));
        }
    }

    private static String hint(String wrong, Set<String> known) {
        return sameButForPlace(wrong, known)
                .map(right -> "Did you mean '" + right + "'?")
                .orElseGet(() -> Spelling.hint(wrong, known));
    }

    /** Such as {@code body.userName} for {@code user_name}. */
    private static Optional<String> sameButForPlace(String wrong, Set<String> known) {
        UnaryOperator<String> bare =
                name -> name.toLowerCase(Locale.ROOT).replaceAll("^(body|path|query|header|cookie)\\.|[_-]", "");
        return known.stream()
                .filter(right -> bare.apply(right).equals(bare.apply(wrong)))
                .findFirst();
    }

    private static Set<String> names(List<Operation> operations) {
        return operations.stream()
                .flatMap(operation -> of(operation).keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
