package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.DataShape;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.spec.ContractKeys;
import dev.assay.contract.internal.spec.OperationSelector;
import dev.assay.contract.internal.spec.ValuesEntry;
import dev.assay.contract.internal.spec.ValuesNames;
import dev.assay.contract.internal.wire.TextToValue;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The values that the user has given. Every valid request uses them. */
final class UserValues {
    private final Map<String, ValuesEntry> given;
    private final Function<Template, String> expand;

    UserValues(CheckContext context) {
        this.given = context.settings().map(ContractKeys.VALUES);
        this.expand = context.processes()::expand;
    }

    /** Values by the key of a field, or by {@code body.NAME}. Lists are taken in turn. */
    Map<String, Value> of(Operation operation, int turn) {
        Map<String, List<Template>> choices = new HashMap<>();
        given.forEach((name, entry) -> {
            if (entry.byParameter().isEmpty()) {
                choices.putIfAbsent(name, entry.own());
            } else if (OperationSelector.matching(name).test(operation)) {
                choices.putAll(entry.byParameter());
            }
        });
        Map<String, Value> values = new HashMap<>();
        if (!choices.isEmpty()) {
            ValuesNames.of(operation)
                    .forEach((name, shape) -> Optional.ofNullable(choices.get(name))
                            .ifPresent(all ->
                                    values.put(name, typed(expand.apply(all.get(turn % all.size())), shape))));
        }
        return values;
    }

    /** The values that these parameters have in every operation, for those that have one. */
    List<Value> everywhere(List<MessageField> fields, int turn) {
        return fields.stream()
                .flatMap(field -> Stream.ofNullable(given.get(field.key()))
                        .map(ValuesEntry::own)
                        .filter(all -> !all.isEmpty())
                        .map(all -> typed(expand.apply(all.get(turn % all.size())), field.shape())))
                .toList();
    }

    /** Sets the fields, and those members of the body that it holds. */
    static Message applied(Message message, Map<String, Value> values) {
        Message result = message;
        for (Map.Entry<String, Value> entry : values.entrySet()) {
            String member = ValuesNames.memberOf(entry.getKey());
            if (message.layout().field(entry.getKey()).isPresent()) {
                result = result.with(entry.getKey(), entry.getValue());
            } else if (result.values().members().get(MessageField.BODY) instanceof Obj body
                    && body.get(member).isPresent()) {
                result = result.with(MessageField.BODY, body.with(member, entry.getValue()));
            }
        }
        return result;
    }

    private static Value typed(String text, DataShape shape) {
        return shape.as(DataShape.Items.class)
                .<Value>map(items -> new Arr(List.of(TextToValue.typed(text, items.rest()))))
                .orElseGet(() -> TextToValue.typed(text, shape));
    }
}
