package dev.assay.internal.kotlin;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A message in the wire format of Protocol Buffers, whose fields are asked for by number. */
final class ProtoMessage {
    private final Map<Integer, List<Integer>> numbers = new HashMap<>();
    private final Map<Integer, List<ByteBuffer>> blocks = new HashMap<>();

    /** Reads all that remains of the bytes. */
    ProtoMessage(ByteBuffer bytes) {
        while (bytes.hasRemaining()) {
            int tag = varint(bytes);
            switch (tag & 7) {
                case 0 ->
                    numbers.computeIfAbsent(tag >>> 3, field -> new ArrayList<>())
                            .add(varint(bytes));
                case 1 -> bytes.getLong();
                case 2 ->
                    blocks.computeIfAbsent(tag >>> 3, field -> new ArrayList<>())
                            .add(block(bytes));
                case 5 -> bytes.getInt();
                default -> throw new IllegalArgumentException("unknown wire type " + (tag & 7));
            }
        }
    }

    /** Takes a length, and then that many bytes. */
    static ByteBuffer block(ByteBuffer bytes) {
        int length = varint(bytes);
        ByteBuffer block = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return block;
    }

    Optional<Integer> number(int field) {
        return numbers.getOrDefault(field, List.of()).stream().findFirst();
    }

    List<Integer> packedNumbers(int field) {
        List<Integer> all = new ArrayList<>();
        for (ByteBuffer block : blocks.getOrDefault(field, List.of())) {
            for (ByteBuffer rest = block.duplicate(); rest.hasRemaining(); ) {
                all.add(varint(rest));
            }
        }
        return all;
    }

    Optional<ProtoMessage> message(int field) {
        return messages(field).stream().findFirst();
    }

    List<ProtoMessage> messages(int field) {
        return blocks.getOrDefault(field, List.of()).stream()
                .map(block -> new ProtoMessage(block.duplicate()))
                .toList();
    }

    private static int varint(ByteBuffer bytes) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return (int) value;
            }
        }
    }
}
