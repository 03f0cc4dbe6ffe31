package dev.assay.contract.internal.sides;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.model.Value.Obj;

/** An output or an error, as it is scripted. */
public record Answer(Reply reply, int status, Message output) {
    public boolean isError() {
        return status >= 400;
    }

    public Answer holding(Obj values) {
        return new Answer(reply, status, new Message(output.layout(), values));
    }
}
