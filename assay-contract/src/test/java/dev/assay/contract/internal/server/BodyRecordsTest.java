package dev.assay.contract.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.internal.wire.TextToValue;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyRecordsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"data\": {\"n\": 1}, \"meta\": {}} | data",
                "{\"code\": 0, \"result\": {\"n\": 1}} | result",
                "{\"success\": true, \"order\": {\"n\": 1}, \"errors\": [], \"traceId\": 1} | order",
                "{\"jobId\": 4, \"result\": {\"n\": 1}} |",
                "{\"success\": true, \"orders\": [], \"paging\": {\"n\": 1}} |",
                "{\"message\": \"hi\", \"author\": {\"id\": 1}} |"
            })
    void anEnvelopeIsToldFromARecordThatHasAPart(String body, String member) {
        assertThat(BodyRecords.envelope(TextToValue.document(body))).isEqualTo(Optional.ofNullable(member));
    }
}
