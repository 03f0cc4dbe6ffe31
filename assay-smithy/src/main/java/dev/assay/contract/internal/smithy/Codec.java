package dev.assay.contract.internal.smithy;

import dev.assay.contract.internal.model.Malformed;
import dev.assay.contract.internal.model.Value;

/** Writes and reads the body of a message. A value that does not fit its shape is written as it is. */
interface Codec extends Decoder {
    String mediaType();

    byte[] write(Slot slot, Value value);

    Value parse(byte[] body) throws Malformed;

    default Value read(Slot slot, byte[] body) throws Malformed {
        return decoded(slot, parse(body));
    }
}
