package dev.assay.resilience;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Check;
import dev.assay.Command;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.net.Framing;
import dev.assay.net.internal.FramingKeys;
import dev.assay.resilience.internal.Exchange;
import dev.assay.resilience.internal.ResilienceGate;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/** A check that a server serves an honest client before, during and after each way in which others misbehave. */
public final class Resilience extends Check<Resilience> {
    /** An honest client of your own. */
    @FunctionalInterface
    public interface Client {
        /** Connects afresh to this address, which differs during the control, and throws unless it is served. */
        void use(URI address) throws Exception;
    }

    private Resilience(Settings settings) {
        super(new ResilienceGate(), settings);
    }

    /** The server at an {@code http://}, {@code ws://}, {@code tcp://} or {@code unix://} address. */
    public static Resilience of(String url) {
        return new Resilience(Settings.NONE.with(ResilienceGate.URL, new Template(url)));
    }

    public Resilience framing(Framing framing) {
        return with(FramingKeys.FRAMING, framing);
    }

    /** The server sends one message first on each connection. */
    public Resilience greeting() {
        return with(ResilienceGate.GREETING, true);
    }

    public Resilience method(String method) {
        return with(ResilienceGate.METHOD, method);
    }

    public Resilience header(String name, String value) {
        return putting(ResilienceGate.HEADERS, name, new Template(value));
    }

    /** A valid message, or HTTP body. The honest client sends it, and the others misuse it. */
    public Resilience body(String text) {
        return body(text.getBytes(UTF_8));
    }

    public Resilience body(byte[] bytes) {
        return with(ResilienceGate.BODY, ByteBuffer.wrap(bytes.clone()));
    }

    /** Text that the honest client's reply contains. */
    public Resilience expectBody(String text) {
        return with(ResilienceGate.EXPECT_BODY, text);
    }

    /** Adds a message and text of its reply to the honest client's script. */
    public Resilience exchange(String message, String expected) {
        return adding(ResilienceGate.SCRIPT, List.of(new Exchange(ByteBuffer.wrap(message.getBytes(UTF_8)), expected)));
    }

    public Resilience honest(Client client) {
        return with(ResilienceGate.HONEST_CODE, client);
    }

    /** An honest client that exits 0 when it is served. It must reach the server by PORT, SOCKET or ASSAY_URL. */
    public Resilience honest(Command client) {
        return with(ResilienceGate.HONEST, client);
    }

    /** How long the honest client may take. */
    public Resilience deadline(Duration deadline) {
        return with(ResilienceGate.DEADLINE, deadline);
    }

    /** Replaces the default, which is all of them. */
    public Resilience scenarios(Scenario... scenarios) {
        return with(ResilienceGate.SCENARIOS, List.of(scenarios));
    }

    /** Adds a scenario of your own. */
    public Resilience byteScript(String name, ByteScript script) {
        return putting(ResilienceGate.BYTE_SCRIPTS, name, script.steps());
    }

    /** The most connections that are held open at once. */
    public Resilience clients(int clients) {
        return with(ResilienceGate.CLIENTS, clients);
    }

    /** How long they are held once all are open. */
    public Resilience hold(Duration time) {
        return with(ResilienceGate.HOLD, time);
    }

    /** How many times the silent connections come and go. */
    public Resilience rounds(int rounds) {
        return with(ResilienceGate.ROUNDS, rounds);
    }

    public Resilience floodMessages(int messages) {
        return with(ResilienceGate.FLOOD_MESSAGES, messages);
    }

    /** The process to watch, with its descendants, when the server is not the check's service. */
    public Resilience pid(long pid) {
        return with(ResilienceGate.PID, pid);
    }

    /** How long the server may keep a descriptor after its client has gone. */
    public Resilience releasesWithin(Duration time) {
        return with(ResilienceGate.RELEASES_WITHIN, time);
    }

    /** Expects the server to close an unfinished message within this time, however its bytes drip. */
    public Resilience closesWithin(Duration time) {
        return with(ResilienceGate.CLOSES_WITHIN, time);
    }

    /** Expects a message of this size to be accepted, and one byte more to be refused. */
    public Resilience sizeLimit(long bytes) {
        return with(ResilienceGate.SIZE_LIMIT, bytes);
    }

    /** The same, with text that the refusal contains. */
    public Resilience sizeLimit(long bytes, String reply) {
        return sizeLimit(bytes).with(ResilienceGate.SIZE_REPLY, reply);
    }

    /** Expects a message that takes this long to arrive to be served. */
    public Resilience slowMessage(Duration time) {
        return with(ResilienceGate.SLOW_MESSAGE, time);
    }

    /** Expects every reply to keep the rules of the protocol. */
    public Resilience wellFormed() {
        return with(ResilienceGate.WELL_FORMED, true);
    }

    /** Expects that, and each reply's body to be JSON. */
    public Resilience jsonReplies() {
        return with(ResilienceGate.JSON_REPLIES, true);
    }

    /** Expects a reply to every message of the flood. */
    public Resilience answersFlood() {
        return with(ResilienceGate.ANSWERS_FLOOD, true);
    }

    @Override
    protected Resilience copy(Settings settings) {
        return new Resilience(settings);
    }
}
