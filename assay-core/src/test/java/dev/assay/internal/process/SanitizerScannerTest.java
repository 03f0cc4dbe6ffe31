package dev.assay.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SanitizerScannerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x6 at pc 0x1;    #0 0x5 in __asan_memcpy (/b/t+0x1);    #1 0x6 in ns::f(int, char) /a b/t.cc:3:9 | AddressSanitizer: heap-use-after-free in ns::f(int, char) t.cc:3
            ==1==ERROR: AddressSanitizer: SEGV on unknown address 0x0 (pc 0x1);    #0 0x55  (/b/t+0x12) (BuildId: ab12)   | AddressSanitizer: SEGV in (t+0x12)
            WARNING: ThreadSanitizer: data race (pid=9);    #0 bump /src/r.c:4:5 (r+0xd1)                                  | ThreadSanitizer: data race in bump r.c:4
            ==2==WARNING: MemorySanitizer: use-of-uninitialized-value                                                      | MemorySanitizer: use-of-uninitialized-value
            /src/u.c:7:12: runtime error: signed integer overflow: 2147483647 + 1 cannot be represented                    | UndefinedBehaviorSanitizer: signed integer overflow in u.c:7
            ok AddressSanitizer: is enabled;panic: runtime error: index out of range                                       | ''
            """)
    void namesTheKindAndTheTopFrame(String lines, String message) {
        SanitizerScanner scanner = new SanitizerScanner();
        Arrays.stream(lines.split(";", -1)).forEach(scanner);
        assertThat(scanner.reports().stream()
                        .map(report -> report.finding().message())
                        .collect(Collectors.joining()))
                .isEqualTo(message);
    }
}
