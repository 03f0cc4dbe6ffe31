package dev.assay.resilience.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpReplyTest {
    private static final String NEXT = "HTTP/1.1 200 OK|Content-Length: 4||next";

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(Bytes.latin(text.replace("|", "\r\n")));
    }

    @ParameterizedTest
    @CsvSource({
        "HTTP/1.1 200 OK|content-length: 2||ok, false, ok",
        "HTTP/1.1 200 OK|Content-Length: 2||, true, ''",
        "HTTP/1.1 204 No Content||, false, ''",
        "HTTP/1.1 304 Not Modified|Content-Length: 9||, false, ''",
        "HTTP/1.1 100 Continue||HTTP/1.1 200|Content-Length: 2||ok, false, ok",
        "HTTP/1.1 200 OK|Transfer-Encoding: Chunked||1;a=b|o|1|k|0|Digest: x||, false, ok"
    })
    void readsExactlyOneReply(String reply, boolean toHead, String body) throws IOException {
        InputStream in = stream(reply + NEXT);
        assertThat(HttpReply.read(in, toHead))
                .extracting(Reply::body, Reply::isLast, Reply::isRefusal)
                .containsExactly(body, false, false);
        assertThat(HttpReply.read(in, false).body()).isEqualTo("next");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK||ok",
                "HTTP/1.0 200 OK|Content-Length: 2||ok",
                "HTTP/1.1 200 OK|Connection: Close|Content-Length: 2||ok"
            })
    void knowsTheLastReplyOfAConnection(String reply) throws IOException {
        assertThat(HttpReply.read(stream(reply), false))
                .extracting(Reply::body, Reply::isLast)
                .containsExactly("ok", true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<html>|",
                "HTTP/1.1 200 OK|no colon||",
                "HTTP/1.1 200 OK|Content-Length: 1|Content-Length: 2||ok",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||1|ok|0||"
            })
    void refusesAReplyThatIsNotWellFormed(String reply) {
        assertThatThrownBy(() -> HttpReply.read(stream(reply), false)).isInstanceOf(ProtocolException.class);
    }

    @Test
    void aBodyThatIsCutShortIsNoReply() {
        assertThatThrownBy(() -> HttpReply.read(stream("HTTP/1.1 200 OK|Content-Length: 3||ok"), false))
                .isInstanceOf(EOFException.class);
    }
}
