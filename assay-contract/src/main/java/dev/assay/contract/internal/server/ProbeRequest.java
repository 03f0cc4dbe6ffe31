package dev.assay.contract.internal.server;

import dev.assay.contract.http.Request;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request, and what it is meant to show.
 *
 * @param request without credentials
 * @param broken the constraint that it breaks, if it is meant to be invalid
 * @param before the steps of a sequence that led to it
 */
record ProbeRequest(
        Operation operation,
        Intent intent,
        Message input,
        Request request,
        @Nullable Violation broken,
        List<ProbeExchange> before) {
    enum Intent {
        VALID,
        /** It is valid, but the server's state may now rule out even a request that it has accepted. */
        BLOCKED,
        INVALID,
        /** It holds what the model does not describe, so the server may accept it or refuse it. */
        UNMODELLED,
        OTHER_METHOD,
        NO_CREDENTIALS,
        WRONG_CREDENTIALS,
        AFTER_CREATE,
        AFTER_DELETE,
        /** A read, after a read and some updates. */
        AFTER_UPDATE,
        /** The other user's read, after the owner's and perhaps one of a made-up id. */
        FOREIGN_READ,
        /** The other user's write, whose effect the owner will look for. */
        FOREIGN_WRITE,
        /** The other user's write, whose effect no read shows. */
        FOREIGN_ACTION,
        AFTER_FOREIGN_WRITE;

        boolean isAnonymous() {
            return this == NO_CREDENTIALS || this == WRONG_CREDENTIALS;
        }

        boolean isForeign() {
            return this == FOREIGN_READ || this == FOREIGN_WRITE || this == FOREIGN_ACTION;
        }
    }

    Value body() {
        return input.values().get(MessageField.BODY).orElse(Value.Null.NULL);
    }

    ProbeRequest meant(Intent other) {
        return new ProbeRequest(operation, other, input, request, broken, before);
    }

    ProbeRequest sentAs(Request other) {
        return new ProbeRequest(operation, intent, input, other, broken, before);
    }

    ProbeRequest breaking(Violation violation) {
        return new ProbeRequest(operation, Intent.INVALID, input, request, violation, before);
    }

    ProbeRequest after(ProbeExchange... steps) {
        return new ProbeRequest(operation, intent, input, request, broken, List.of(steps));
    }

    int size() {
        return request.target().length()
                + request.body().length
                + request.headers().toString().length();
    }
}
