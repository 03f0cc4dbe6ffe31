package dev.assay.contract.internal.sides;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Whole;
import java.util.function.Function;

/** An output or an error, as it is scripted. */
public record Answer(Reply reply, int status, Message output) {
    public boolean isError() {
        return status >= 400;
    }

    /** What a client got, when its code gave this structure and no status. The type is that of an error, or empty. */
    public Outcome.Received received(Operation operation, String type, Function<Whole, Obj> members) {
        Reply got =
                type.equals(reply.type()) ? reply : operation.errorOfType(type).orElse(reply);
        Whole whole = new Whole(got.layouts().get(0));
        Message message = new Message(whole.layout(), whole.parted(members.apply(whole)));
        int usual =
                type.isEmpty() && isError() ? 200 : Statuses.of(operation, got).orElse(status);
        return new Outcome.Received(message.status(usual), type, message.values());
    }

    public Answer holding(Obj values) {
        return new Answer(reply, status, new Message(output.layout(), values));
    }
}
