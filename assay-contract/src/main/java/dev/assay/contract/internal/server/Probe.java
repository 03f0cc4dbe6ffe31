package dev.assay.contract.internal.server;

import dev.assay.contract.http.Request;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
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
record Probe(
        Operation operation,
        Intent intent,
        Message input,
        Request request,
        @Nullable Violation broken,
        List<Exchange> before) {
    enum Intent {
        VALID,
        INVALID,
        OTHER_METHOD,
        NO_CREDENTIALS,
        WRONG_CREDENTIALS,
        AFTER_CREATE,
        AFTER_DELETE
    }

    Probe meant(Intent other) {
        return new Probe(operation, other, input, request, broken, before);
    }

    Probe sentAs(Request other) {
        return new Probe(operation, intent, input, other, broken, before);
    }

    Probe breaking(Violation violation) {
        return new Probe(operation, Intent.INVALID, input, request, violation, before);
    }

    Probe after(Exchange... steps) {
        return new Probe(operation, intent, input, request, broken, List.of(steps));
    }

    int size() {
        return request.target().length()
                + request.body().length
                + request.headers().toString().length();
    }
}
