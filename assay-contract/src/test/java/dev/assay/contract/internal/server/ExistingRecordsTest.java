package dev.assay.contract.internal.server;

import static dev.assay.contract.internal.server.StoredRecords.answer;
import static dev.assay.contract.internal.server.StoredRecords.sent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.http.Request;
import dev.assay.contract.http.Response;
import dev.assay.contract.internal.RecordingServer;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExistingRecordsTest {
    private static final String KEYS = "ignore: [invalid-accepted, unsupported-method]\ncases: 20\n";
    private static final String SIZE = "size: {type: integer, minimum: 1, maximum: 9}";
    private static final Map<String, String> BODIES = Map.of("POST /orders", SIZE, "PUT /orders/{id}", SIZE);
    private static final String[] ROUTES = {
        "GET /orders/{id}", "PUT /orders/{id}", "DELETE /orders/{id}", "POST /orders/{id}/cancel", "POST /orders"
    };

    private final StoredRecords records = new StoredRecords();
    private final Map<String, Obj> before = new HashMap<>();
    private boolean tellsTheId = true;
    private int readOfTheSecond = 200;

    @TempDir
    Path folder;

    @BeforeEach
    void storeOrders() {
        for (int id = 1; id <= 200; id++) {
            before.put("/orders/" + id, Obj.EMPTY.with("id", Num.of(id)).with("size", Num.of(100)));
        }
        records.byPath.putAll(before);
    }

    private Result check(int routes, String keys) throws Exception {
        String model = StoredRecords.model(BODIES, Arrays.copyOf(ROUTES, routes))
                .replace("schema: {type: string}", "schema: {type: integer, minimum: 1, maximum: 999999}");
        try (RecordingServer server = new RecordingServer(request -> {
            if (request.path().equals("/orders")) {
                Response made = records.create("/orders", "id", sent(request));
                return tellsTheId ? made : answer(201, Obj.EMPTY);
            }
            if (request.path().endsWith("/cancel")) {
                Obj cancelled = records.byPath.computeIfPresent(
                        request.path().replace("/cancel", ""), (path, order) -> order.with("size", Num.of(0)));
                return answer(cancelled == null ? 404 : 200, Obj.EMPTY);
            }
            if (request.path().equals("/orders/2") && request.method().equals("GET") && readOfTheSecond != 200) {
                return answer(readOfTheSecond, Obj.EMPTY);
            }
            // As JavaScript's parseInt does.
            return records.serve(new Request(
                    request.method(),
                    request.target().replaceFirst("\\.\\d+$", ""),
                    request.headers(),
                    request.body()));
        })) {
            return server.check(folder, model, KEYS + keys);
        }
    }

    @Test
    void aMadeUpIdNeverChangesARecordThatWasThere() throws Exception {
        Result result = check(5, "");
        assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS);
        assertThat(records.byPath).containsAllEntriesOf(before);
    }

    @Test
    void aReadThatFailsIsNoSignThatNothingIsThere() throws Exception {
        readOfTheSecond = 503;
        check(5, "");
        assertThat(records.byPath).containsAllEntriesOf(before);
    }

    @Test
    void aMemberThatMerelyFitsAnIdDoesNotMakeARecordTheChecksOwn() throws Exception {
        tellsTheId = false;
        check(5, "");
        assertThat(records.byPath).containsAllEntriesOf(before);
    }

    @Test
    void voidWhereOnlySuchRecordsCouldBeChanged() throws Exception {
        Result result = check(3, "");
        assertThat(result.verdict()).isEqualTo(Verdict.VOID);
        assertThat(result.toString()).contains("changes none that it finds");
        assertThat(records.byPath).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"disposable: true", "values: {id: 7}"})
    void theUserMayGiveThemUp(String keys) throws Exception {
        Result result = check(2, keys);
        assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS);
        assertThat(records.byPath).isNotEqualTo(before);
    }
}
