package padding;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.InRange;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;

/** Written for Jazzer. Its inputs are in the resource folder PaddingFuzzTestInputs. */
class PaddingFuzzTest {
    @FuzzTest
    void keepsTheText(@InRange(min = 0, max = 40) int width, @NotNull String text) {
        assertTrue(Padding.left(text, width).endsWith(text));
    }
}
