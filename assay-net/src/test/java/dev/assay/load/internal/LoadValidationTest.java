package dev.assay.load.internal;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import testkit.FakeCheck;

/** Nothing here sends traffic or looks up a name. */
class LoadValidationTest {
    @TempDir
    Path temp;

    private void assertRefused(String keys, String... causes) {
        assertThatThrownBy(() -> new FakeCheck(new LoadGate(), keys, temp).validated())
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(causes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://service.invalid/",
                "ws://localhost.invalid/",
                "tcp://127.0.0.1.invalid:1",
                "http://127.0.0.1@service.invalid/"
            })
    void refusesAHostThatIsNotLoopback(String url) {
        assertRefused("url: " + url, "is not loopback", "--allow-host");
    }

    @Test
    void holdsTheBaselineToTheHostRule() {
        assertRefused(
                "url: ws://127.0.0.1:${PORT}\nbaseline: http://service.invalid", "service.invalid is not loopback");
    }

    @Test
    void refusesASubjectBesideAService() {
        Settings settings = FakeCheck.settings(
                        new LoadGate(),
                        "url: http://127.0.0.1:1\nservice: {run: serve, ready: 'tcp://127.0.0.1:1'}",
                        temp)
                .with(JavaKeys.SUBJECT, List.of("com.acme"));

        assertThatThrownBy(() -> new LoadGate().validate(settings, new AllowedHosts(Set.of())))
                .hasMessageContaining("'subject' belongs on the service");
    }

    @Test
    void acceptsAHostThatTheUserAllows() {
        Settings settings = FakeCheck.settings(new LoadGate(), "url: http://service.invalid", temp);

        assertThatNoException()
                .isThrownBy(() -> new LoadGate().validate(settings, new AllowedHosts(Set.of("service.invalid"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            http | rate: 0                          | from 0.001 to 10,000,000
            http | rate: 1e9                        | from 0.001 to 10,000,000
            http | ramp: [5]                        | 2 to 100 rates
            http | max-errors: 0.01                 | a percentage such as 0.1%
            http | idle-cpu: 1%                     | needs a 'service' or 'pids'
            http | streams: 4                       | needs 'http2'
            http | framing: lines                   | does not apply to http://
            http | timeout: 1s                      | shorter than the 6 s
            http | headers: {A: "b\\r\\nC: d"}      | holds a line break
            http | headers: {Content-Length: 3}     | Assay sends the body's length
            http | headers: {A: '${ASSAY_UNSET}'}   | is not set
            http | body-file: absent                | no such file
            http | csv: ragged.csv                  | ragged.csv:3: has 1 value
            https| ca: ragged.csv                   | holds no PEM certificate
            http | journey: {a: {path: "/{{id}}"}}  | no earlier step takes {{id}}
            ws   | journey: {a: {}}                 | does not apply to ws://
            ws   | method: POST                     | does not apply to ws://
            tcp  | body: "a\\nb"                    | would be sent as two
            """)
    void refusesWhatCannotRun(String scheme, String key, String cause) throws IOException {
        Files.writeString(temp.resolve("ragged.csv"), "a,b\n1,2\n3\n");

        assertRefused("url: " + scheme + "://127.0.0.1:${PORT}\n" + key, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /api   | a: {path: /api/items}
            /api/  | a: {path: '/api?b'}
            /?q=1  | a: {path: /items}
            /items | a: {}, b: {path: /health}
            """)
    void refusesAPathThatWasWrittenToReplaceThatOfTheUrl(String base, String requests) {
        assertRefused(
                "url: http://127.0.0.1:1" + base + "\nrequests: {" + requests + "}",
                "give each request its whole path");
    }

    @Test
    void namesAColumnThatTheFileLacks() throws IOException {
        Files.writeString(temp.resolve("users.csv"), "Users,2024\nid,name\n1,Al\n");

        assertRefused(
                "url: http://127.0.0.1:${PORT}/{{id}}\ncsv: users.csv",
                "has no column 'id'",
                "must name the columns, and has users | 2024");
    }
}
