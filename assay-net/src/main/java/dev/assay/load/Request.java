package dev.assay.load;

import dev.assay.internal.settings.Configured;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.load.internal.script.RequestKeys;
import java.nio.file.Path;
import java.util.Arrays;

/** One request of a weighted mix. What it leaves unsaid, it takes from the {@link Load}. */
public final class Request extends Configured<Request> {
    private Request(Settings settings) {
        super(settings);
    }

    /** An HTTP request, whose path and query replace those of the check's URL. */
    public static Request of(String method, String path) {
        return new Request(Settings.NONE.with(RequestKeys.METHOD, method).with(RequestKeys.PATH, new Template(path)));
    }

    /** A message for a WebSocket, TCP or Unix socket. */
    public static Request message(String text) {
        return new Request(Settings.NONE).body(text);
    }

    /** Its share of the mix, from 1 to 1,000. */
    public Request weight(int weight) {
        return with(RequestKeys.WEIGHT, weight);
    }

    public Request header(String name, String value) {
        return putting(RequestKeys.HEADERS, name, new Template(value));
    }

    public Request body(String text) {
        return copy(settingsOf(this).without(RequestKeys.BODY_FILE).with(RequestKeys.BODY, new Template(text)));
    }

    public Request body(Path file) {
        return copy(settingsOf(this).without(RequestKeys.BODY).with(RequestKeys.BODY_FILE, file));
    }

    public Request expectStatus(int... statuses) {
        return with(RequestKeys.EXPECT_STATUS, Arrays.stream(statuses).boxed().toList());
    }

    /** Text that a right answer contains. */
    public Request expectBody(String text) {
        return with(RequestKeys.EXPECT_BODY, new Template(text));
    }

    @Override
    protected Request copy(Settings settings) {
        return new Request(settings);
    }
}
