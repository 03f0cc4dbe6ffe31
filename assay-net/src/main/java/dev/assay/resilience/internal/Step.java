package dev.assay.resilience.internal;

import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/** One step of a user's byte script. */
public sealed interface Step {
    record Send(ByteBuffer bytes) implements Step {}

    record Pause(Duration time) implements Step {}

    record Expect(String text) implements Step {}

    enum Gesture implements Step {
        HANDSHAKE,
        HALF_CLOSE,
        RESET,
        EXPECT_CLOSE
    }

    /** A word, or a mapping with one key. */
    static Type<Step> type() {
        Key<Step> send = Key.of("send", Payload.TYPE.map(Send::new), "Bytes to send as they are.");
        Key<Step> pause = Key.of("pause", Types.DURATION.map(Pause::new), "A time to do nothing.");
        Key<Step> expect = Key.of("expect", Types.TEXT.map(Expect::new), "Text that the next reply contains.");
        return Types.choice(Gesture.class)
                .<Step>map(gesture -> gesture)
                .or(Types.group(List.of(send, pause, expect)).map(step -> {
                    step.requireOneOf(send, pause, expect);
                    return step.find(send).or(() -> step.find(pause)).orElseGet(() -> step.get(expect));
                }));
    }
}
