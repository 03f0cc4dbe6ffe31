package dev.assay.contract.internal.binding;

import dev.assay.contract.http.ModelledError;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Protocol;
import dev.assay.contract.internal.model.Whole;
import dev.assay.contract.internal.sides.Answer;
import dev.assay.gen.internal.TypeUse;
import java.nio.file.Path;
import java.util.Optional;

/** A handler whose methods take each input as one object, and throw an exception for each error. */
final class WholeHandler<H> extends Handler<H> {
    private final Protocol protocol;

    WholeHandler(Class<H> api, Protocol protocol, Path scratch) {
        super(api, scratch);
        this.protocol = protocol;
    }

    @Override
    public Operation bind(Operation operation) {
        WholeMethod bound = WholeMethod.of(operation, api);
        open(bound.method(), operation, bound::values);
        return operation;
    }

    @Override
    public Prepared prepare(Operation operation, Answer answer) {
        WholeMethod bound = WholeMethod.of(operation, api);
        Optional<TypeUse> type = answer.isError()
                ? bound.exceptionFor(answer.reply().type()).map(TypeUse::of)
                : Optional.of(Reflection.resultOf(bound.method()));
        if (type.isEmpty()) {
            return new Prepared(
                    answer,
                    () -> given(
                            bound.method(),
                            new ModelledError(protocol.write(answer.reply(), answer.status(), answer.output()))));
        }
        Whole whole = new Whole(answer.output().layout());
        Object result = type.get().boxed() == Void.class
                ? null
                : toJava.of(whole.joined(answer.output().values()), whole.shape(), type.get());
        return new Prepared(
                answer.holding(whole.parted(WholeMethod.members(result, whole))), () -> given(bound.method(), result));
    }
}
