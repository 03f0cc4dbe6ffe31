package dev.assay.net.internal;

import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import dev.assay.net.Framing;
import java.nio.ByteOrder;
import java.util.List;

/** A framing as users write it: a word, or a mapping for a length prefix of another kind. */
public final class FramingKeys {
    private enum Word {
        LINES,
        CRLF_LINES,
        LENGTH_PREFIX
    }

    private enum Order {
        BIG,
        LITTLE
    }

    private static final Key<Integer> BYTES = Key.of("length-prefix", Types.integer(1, 8), "The bytes in the prefix.")
            .required();
    private static final Key<Order> ORDER =
            Key.of("byte-order", Types.choice(Order.class), "Its byte order.").orElse("big");
    private static final Key<Boolean> INCLUDES_PREFIX = Key.of(
                    "includes-prefix", Types.FLAG, "Whether the length counts its own bytes.")
            .orElse("false");

    public static final Type<Framing> TYPE = Types.choice(Word.class)
            .map(FramingKeys::named)
            .or(Types.group(List.of(BYTES, ORDER, INCLUDES_PREFIX)).map(FramingKeys::described));

    public static final Key<Framing> FRAMING = Key.of(
                    "framing",
                    TYPE,
                    "For `tcp://` and `unix://`. `length-prefix` is 4 bytes, big-endian; for another kind write"
                            + " `{length-prefix: 2, byte-order: little, includes-prefix: true}`.")
            .orElse("lines");

    private FramingKeys() {}

    private static Framing named(Word word) {
        return switch (word) {
            case LINES -> Framing.lines();
            case CRLF_LINES -> Framing.crlfLines();
            case LENGTH_PREFIX -> Framing.lengthPrefix(4);
        };
    }

    private static Framing described(Settings settings) {
        ByteOrder order = settings.get(ORDER) == Order.BIG ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new Framing.LengthPrefix(settings.get(BYTES), order, settings.get(INCLUDES_PREFIX));
    }
}
