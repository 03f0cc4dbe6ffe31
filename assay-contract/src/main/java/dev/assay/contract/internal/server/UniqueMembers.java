package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Violation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A create that repeats a unique member, such as a user's name, is refused whatever else is wrong with it. */
final class UniqueMembers {
    private UniqueMembers() {}

    /** Sends an accepted create again. If that is refused, the result gives new values to each request derived from it. */
    static UnaryOperator<Message> renewing(OperationProber prober, OperationTargets targets, Message base) {
        return prober.permitted(base)
                .filter(create -> create.operation().method().equals("POST")
                        && create.body() instanceof Obj
                        && prober.success().isPresent()
                        && prober.isAnswering()
                        && !prober.send(create.meant(ProbeRequest.Intent.BLOCKED))
                                .isAccepted())
                .<UnaryOperator<Message>>map(refused -> varied -> prober.search()
                        .request(targets.known())
                        .map(fresh -> withNewMembers(varied, refused.body(), fresh.body()))
                        .orElse(varied))
                .orElse(UnaryOperator.identity());
    }

    /** Only members that are as in the base change, and only if that neither adds a violation nor removes one. */
    private static Message withNewMembers(Message varied, Value base, Value fresh) {
        Value body = varied.values().get(MessageField.BODY).orElse(Value.Null.NULL);
        Message renewed =
                body == Value.Null.NULL ? varied : varied.with(MessageField.BODY, replaced(body, base, fresh));
        Function<Message, List<String>> causes = message -> message.violations(Direction.REQUEST).stream()
                .map(Violation::cause)
                .toList();
        return causes.apply(renewed).equals(causes.apply(varied)) ? renewed : varied;
    }

    private static Value replaced(Value varied, Value base, Value fresh) {
        if (!(varied instanceof Obj object && base instanceof Obj old && fresh instanceof Obj drawn)) {
            return varied.equals(base) ? fresh : varied;
        }
        Obj result = object;
        for (Map.Entry<String, Value> member : object.members().entrySet()) {
            Optional<Value> before = old.get(member.getKey());
            Optional<Value> next = drawn.get(member.getKey());
            if (before.isPresent() && next.isPresent()) {
                result = result.with(member.getKey(), replaced(member.getValue(), before.get(), next.get()));
            }
        }
        return result;
    }
}
