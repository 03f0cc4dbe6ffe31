package dev.assay.contract.internal.server;

import static dev.assay.contract.internal.server.StoredRecords.answer;
import static dev.assay.contract.internal.server.StoredRecords.sent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.internal.RecordingServer;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.result.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignProbesTest {
    private static final String TEXT = "text: {type: string}";
    private static final String MODEL = StoredRecords.model(
            Map.of("POST /notes", TEXT, "PUT /notes/{id}", TEXT),
            "POST /notes",
            "GET /notes",
            "GET /notes/{id}",
            "PUT /notes/{id}",
            "DELETE /notes/{id}",
            "POST /notes/{id}/share");
    private static final String KEYS = """
            login: {headers: {X-User: ann}}
            other-login: {headers: {X-User: bob}}
            private: ['/notes*']
            ignore: [invalid-accepted, unsupported-method]
            cases: 1
            """;

    private int stranger = 401;
    private int missing = 404;
    private Function<List<Value>, Value> page = Arr::new;

    @TempDir
    Path folder;

    /** Ann is served, and so is Bob where the routes match. Otherwise he gets this status, and what he sent. */
    private Result check(String openToBob, int otherwise, String keys) throws Exception {
        StoredRecords records = new StoredRecords();
        try (RecordingServer server = new RecordingServer(request -> {
            List<String> user = request.headers().getOrDefault("X-User", List.of());
            if (!user.contains("ann")
                    && !(user.contains("bob")
                            && RecordingServer.routeOf(request).matches(openToBob))) {
                return answer(
                        user.isEmpty()
                                ? stranger
                                : request.path().endsWith("/share") && otherwise == 200 ? 404 : otherwise,
                        sent(request));
            }
            if (request.path().equals("/notes")) {
                return request.method().equals("POST")
                        ? records.create("/notes", "id", sent(request))
                        : answer(200, page.apply(List.copyOf(records.byPath.values())));
            }
            if (!records.byPath.containsKey(request.path().replace("/share", ""))) {
                return answer(missing, Obj.EMPTY);
            }
            return request.path().endsWith("/share") ? answer(200, Obj.EMPTY) : records.serve(request);
        })) {
            return server.check(folder, MODEL, KEYS + keys);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 200})
    void anAnswerThatShowsAndChangesNothingIsNoFinding(int status) throws Exception {
        Result result = check("", status, "");
        assertThat(result.verdict()).as(result.summary()).isEqualTo(Verdict.PASS);
    }

    @Test
    void eachOperationThatLetsTheOtherUserInIsAFinding() throws Exception {
        assertThat(check(".*", 403, "").findings())
                .allSatisfy(finding -> assertThat(finding.kind()).isEqualTo("foreign-access"))
                .allSatisfy(finding -> assertThat(finding.details().toString()).contains("${ASSAY_OTHER_LOGIN_X_USER}"))
                .extracting(SavedFinding::message)
                .containsExactlyInAnyOrder(
                        "GET /notes showed one user what another owns",
                        "GET /notes/{id} showed one user what another owns",
                        "PUT /notes/{id} let one user change what another owns",
                        "DELETE /notes/{id} let one user change what another owns",
                        "POST /notes/{id}/share answered 200 to one user, on what another owns");
    }

    @Test
    void voidWhenTheOtherUserIsAStrangerToTheServer() throws Exception {
        assertThat(check("", 401, "").summary()).isEqualTo("the server treats the other user as not logged in");
    }

    @Test
    void voidWhenTheOtherUserIsForbiddenJustAsAStrangerIs() throws Exception {
        stranger = 403;
        assertThat(check("", 403, "").summary()).isEqualTo("the server treats the other user as not logged in");
    }

    @Test
    void aListingIsJudgedByWhatItsFirstPageShowsTheOwner() throws Exception {
        page = all -> Obj.EMPTY
                .with(
                        "_embedded",
                        Obj.EMPTY.with("notes", new Arr(all.subList(Math.max(0, all.size() - 1), all.size()))))
                .with("_links", Obj.EMPTY);
        assertThat(check("GET /notes", 403, "").findings())
                .extracting(SavedFinding::message)
                .containsExactly("GET /notes showed one user what another owns");
    }

    @Test
    void aDeleteIsSeenWhereTheOwnerIsThenForbidden() throws Exception {
        missing = 403;
        assertThat(check("DELETE .*", 403, "").findings())
                .extracting(SavedFinding::message)
                .containsExactly("DELETE /notes/{id} let one user change what another owns");
    }

    @Test
    void voidWhenNoPrivatePathIsTried() throws Exception {
        assertThat(check("", 403, "operations: POST /notes").summary())
                .startsWith("the other user was not tried on any path");
    }
}
