package dev.assay.contract.internal.server;

import static dev.assay.contract.internal.server.StoredRecords.answer;
import static dev.assay.contract.internal.server.StoredRecords.sent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.internal.RecordingServer;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.internal.result.SavedFinding;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UniqueMembersTest {
    private static final String MODEL = """
            openapi: 3.1.0
            components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
            paths:
              /users:
                post:
                  security: [{key: []}]
                  requestBody:
                    required: true
                    content:
                      application/json:
                        schema:
                          type: object
                          required: [name, age]
                          properties: {name: {type: string, minLength: 6}, age: {type: integer, minimum: 0}}
            """;

    @Test
    void aTakenNameHidesNeitherAMissingCheckNorAMissingLogin(@TempDir Path folder) throws Exception {
        Set<String> names = new HashSet<>();
        try (RecordingServer server = new RecordingServer(request ->
                answer(names.add(StoredRecords.text(sent(request), "name")) ? 201 : 409, Obj.EMPTY))) {
            assertThat(server.check(folder, MODEL, "cases: 1\nignore: [unsupported-method]\nauth: {key: open-sesame}")
                            .findings())
                    .extracting(SavedFinding::message)
                    .anyMatch(message -> message.contains("body.age is below"))
                    .anyMatch(message -> message.contains("credentials"));
        }
    }
}
