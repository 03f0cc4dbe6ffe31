package dev.assay.fuzz.internal.libfuzzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.process.ProcessExit;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeCrashReaderTest {
    private static final String STACK = """
            #0 0x55d1 in __sanitizer_print_stack_trace (/out/frame+0x32e) (BuildId: 1ee2)
            #1 0x55d2 in fuzzer::PrintStackTrace() (/out/frame+0x335)
            #2 0x55d3 in sum_body /src/frame.c:13:7
        """;

    private final NativeCrashReader reader = new NativeCrashReader();

    private String read(String output, int status) {
        output.lines().forEach(reader);
        return reader.crash(new ProcessExit(status, false, Duration.ZERO, "", output, List.of()), new byte[0])
                .map(crash -> crash.kind() + " " + crash.headline())
                .orElse("none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        deadly signal                          | EXIT deadly signal in sum_body frame.c:13
        fuzz target exited                     | EXIT fuzz target exited in sum_body frame.c:13
        fuzz target overwrites its const input | EXIT fuzz target overwrites its const input in sum_body frame.c:13
        file size exceeded                     | EXIT file size exceeded in sum_body frame.c:13
        out-of-memory (malloc(4294967296))     | OUT_OF_MEMORY out of memory in sum_body frame.c:13
        out-of-memory (used: 9Mb; limit: 8Mb)  | OUT_OF_MEMORY out of memory in sum_body frame.c:13
        timeout after 6 seconds                | HANG a hang in the target
        """)
    void readsEachOfLibFuzzersFindings(String verdict, String crash) {
        assertThat(read("==12== ERROR: libFuzzer: " + verdict + "\n" + STACK, 77))
                .isEqualTo(crash);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Executed input in 0 ms             | 0 | none
        stat::number_of_executed_units: 20 | 0 | none
        stat::number_of_executed_units: 20 | 3 | EXIT the target exited with status 3 in the target
        ERROR: no interesting inputs were found. | 1 | none
        Running: input                     | 0 | EXIT the target exited with status 0 in the target
        """)
    void anEndThatLibFuzzerDidNotAnnounceIsACrash(String lastLine, int status, String crash) {
        assertThat(read(lastLine, status)).isEqualTo(crash);
    }

    @Test
    void aKillFromOutsideIsNoFinding() {
        assertThatThrownBy(() -> read("Running: input", 137)).isInstanceOf(Inconclusive.class);
    }

    @Test
    void aRustPanicIsNamedByItsPlace() {
        assertThat(read("thread '<unnamed>' panicked at src/lib.rs:4:9:\n==1== ERROR: libFuzzer: deadly signal", 77))
                .isEqualTo("EXIT a panic in src/lib.rs:4");
    }

    @Test
    void followsTheFuzzersProgress() {
        reader.accept("#512\tNEW    cov: 40 ft: 61 corp: 3/9b lim: 8 exec/s: 0");

        assertThat(reader.log)
                .extracting(LibFuzzerStatus::executions, LibFuzzerStatus::edges, LibFuzzerStatus::features)
                .containsExactly(512L, 40, 61);
    }
}
