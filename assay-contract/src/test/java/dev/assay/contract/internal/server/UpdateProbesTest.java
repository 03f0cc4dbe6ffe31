package dev.assay.contract.internal.server;

import static dev.assay.contract.internal.server.StoredRecords.answer;
import static dev.assay.contract.internal.server.StoredRecords.sent;
import static dev.assay.contract.internal.server.StoredRecords.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.internal.RecordingServer;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpdateProbesTest {
    private static final String MEMBERS = "author: {type: string}, size: {type: integer}, total: {type: integer}";

    @TempDir
    Path folder;

    private List<String> findings(String behaviour) throws Exception {
        Obj[] stored = {
            Obj.EMPTY.with("author", new Str("OLD")).with("size", Num.of(0)).with("total", Num.of(0))
        };
        Obj[] pending = {stored[0]};
        try (RecordingServer server = new RecordingServer(request -> {
            if (request.method().equals("GET")) {
                Obj shown = stored[0];
                stored[0] = behaviour.equals("lags") ? pending[0] : shown;
                return answer(200, shown);
            }
            Obj merged = BodyRecords.merged(stored[0], sent(request));
            pending[0] = merged;
            stored[0] = switch (behaviour) {
                case "normalises" ->
                    merged.with("author", new Str(text(merged, "author").toUpperCase(Locale.ROOT)));
                case "ignores", "drops-one" -> merged.with("size", Num.of(0));
                case "computes" ->
                    merged.with("total", Num.of(text(merged, "author").length()));
                default -> stored[0];
            };
            return answer(
                    200,
                    switch (behaviour) {
                        case "drops-one", "echoes", "lags" -> merged;
                        case "silent" -> Obj.EMPTY;
                        default -> stored[0];
                    });
        })) {
            String model = StoredRecords.model(Map.of("PUT /note", MEMBERS), "GET /note", "PUT /note");
            return server
                    .check(folder, model, "ignore: [invalid-accepted, unsupported-method]\ncases: 1\nwire-exact: true")
                    .findings()
                    .stream()
                    .map(finding -> finding.kind() + ": " + finding.message())
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"normalises", "ignores", "computes", "lags"})
    void aServerNeedNotKeepWhatWasSentOrShowItAtOnce(String behaviour) throws Exception {
        assertThat(findings(behaviour)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"echoes | author", "drops-one | size", "silent | author, size, total"})
    @Tag("slow")
    void anUpdateThatNoReadShowsIsLost(String behaviour, String members) throws Exception {
        assertThat(findings(behaviour))
                .singleElement()
                .asString()
                .startsWith("update-lost: PUT /note answered 200, but a read still shows the old ")
                .matches(behaviour.equals("echoes") ? ".* old \\w+" : ".* old " + members);
    }
}
