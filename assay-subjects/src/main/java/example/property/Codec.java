package example.property;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A binary codec, with one sound encoder and one that has a defect. */
public final class Codec {
    public record Envelope(long id, String topic, List<Integer> parts) {}

    private Codec() {}

    public static byte[] encode(Envelope envelope) {
        return encode(envelope, envelope.topic().getBytes(UTF_8).length);
    }

    /** The defect: it counts chars where it should count bytes. */
    public static byte[] encodeCountingChars(Envelope envelope) {
        return encode(envelope, envelope.topic().length());
    }

    public static Envelope decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        long id = in.getLong();
        List<Integer> parts = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            parts.add(in.getInt());
        }
        int length = in.getInt();
        return new Envelope(id, new String(bytes, in.position(), length, UTF_8), parts);
    }

    private static byte[] encode(Envelope envelope, int topicLength) {
        byte[] topic = envelope.topic().getBytes(UTF_8);
        ByteBuffer out = ByteBuffer.allocate(16 + 4 * envelope.parts().size() + topic.length);
        out.putLong(envelope.id()).putInt(envelope.parts().size());
        envelope.parts().forEach(out::putInt);
        return out.putInt(topicLength).put(topic).array();
    }
}
