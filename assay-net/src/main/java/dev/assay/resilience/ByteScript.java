package dev.assay.resilience;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.resilience.internal.Step;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What a misbehaving client of your own does, on one connection. No framing is added to what it sends. */
public final class ByteScript {
    private final List<Step> steps;

    private ByteScript(List<Step> steps) {
        this.steps = steps;
    }

    /** Starts on a connection on which nothing has been said. */
    public static ByteScript connect() {
        return new ByteScript(List.of());
    }

    /** Does the WebSocket upgrade, and reads the server's greeting if it has one. */
    public ByteScript handshake() {
        return then(Step.Gesture.HANDSHAKE);
    }

    /** Sends text as UTF-8. */
    public ByteScript send(String text) {
        return send(text.getBytes(UTF_8));
    }

    public ByteScript send(byte[] bytes) {
        return then(new Step.Send(ByteBuffer.wrap(bytes.clone())));
    }

    public ByteScript pause(Duration time) {
        return then(new Step.Pause(time));
    }

    /** Fails the check unless the next reply comes within the deadline and contains this. */
    public ByteScript expect(String text) {
        return then(new Step.Expect(text));
    }

    /** Fails the check unless the server closes within the deadline. */
    public ByteScript expectClose() {
        return then(Step.Gesture.EXPECT_CLOSE);
    }

    /** Ends the client's side, and leaves the server's open. */
    public ByteScript halfClose() {
        return then(Step.Gesture.HALF_CLOSE);
    }

    public ByteScript reset() {
        return then(Step.Gesture.RESET);
    }

    List<Step> steps() {
        return steps;
    }

    private ByteScript then(Step step) {
        return new ByteScript(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }
}
