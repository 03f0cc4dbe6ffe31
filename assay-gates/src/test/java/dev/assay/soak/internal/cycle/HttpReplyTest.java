package dev.assay.soak.internal.cycle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpReplyTest {
    /** After these bytes the connection stays open, so a reader that wants more would hang. */
    private static int statusOf(String reply, boolean toHead) throws IOException {
        return new HttpReply(new ByteArrayInputStream(bytes(reply)) {
                    @Override
                    public synchronized int read(byte[] into, int offset, int length) {
                        assertThat(available()).as("bytes left").isPositive();
                        return super.read(into, offset, length);
                    }
                })
                .read(toHead);
    }

    private static byte[] bytes(String reply) {
        return reply.replace("~", "\r\n").getBytes(ISO_8859_1);
    }

    @ParameterizedTest
    @CsvSource({
        "HTTP/1.1 200 OK~CONTENT-LENGTH:  2~~ok, false, 200",
        "HTTP/1.1 200~Content-Length: 99~~, true, 200",
        "HTTP/1.1 204 No Content~~, false, 204",
        "HTTP/1.1 304 Not Modified~Content-Length: 99~~, false, 304",
        "HTTP/1.1 100 Continue~~HTTP/1.1 201 Created~Content-Length: 0~~, false, 201",
        "HTTP/1.1 503 Busy~Transfer-Encoding: chunked~~a;x=y~0123456789~0~Expires: 0~~, false, 503"
    })
    void stopsAtTheEndOfTheReply(String reply, boolean toHead, int status) throws IOException {
        assertThat(statusOf(reply, toHead)).isEqualTo(status);
    }

    @Test
    void readsABodyThatEndsWithTheConnection() throws IOException {
        InputStream in = new ByteArrayInputStream(bytes("HTTP/1.0 200 OK~~all of it"));
        assertThat(new HttpReply(in).read(false)).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "'', closed before",
        "HTTP/1.1 200 OK~Content-Length: 9~~short, closed before",
        "HTTP/1.1 200 OK~Transfer-Encoding: chunked~~2~ok~, closed before",
        "HTTP/1.1 200 OK~Content-Length: -1~~, gives its length as",
        "-ERR unknown command~, not HTTP"
    })
    void refusesAReplyThatIsCutShortOrMalformed(String reply, String message) {
        assertThatThrownBy(() -> new HttpReply(new ByteArrayInputStream(bytes(reply))).read(false))
                .hasMessageContaining(message);
    }
}
