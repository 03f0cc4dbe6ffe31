package dev.assay.internal.figures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FigureReaderTest {
    private static Map<String, Double> read(String output) throws IOException {
        FigureReader reader = new FigureReader();
        output.lines().forEach(reader);
        return reader.figures();
    }

    @Test
    void readsTheLastObjectAndGivesNestedNumbersDottedNames() throws IOException {
        String output =
                "warming up:\n{\"n\": 1}\n{\n\"name\": \"x\", \"parse\":\n{\"p99\": 2.5},\n\"runs\": [\n{\"ns\": 7}]\n}\n\n";
        assertThat(read(output)).isEqualTo(Map.of("parse.p99", 2.5, "runs.0.ns", 7.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "done", "{}", "{\"a\": \"1\"}", "{\"a\": NaN}", "{\"a\": 1", "{\"a\": 1e999}"})
    void refusesOutputWithNoUsableFigure(String output) {
        assertThatThrownBy(() -> read(output)).isInstanceOf(IOException.class);
    }

    @Test
    void refusesAnObjectPastTheLimitsOfSizeAndNesting() {
        assertThatThrownBy(() -> read("{\"a\": [" + "1,\n".repeat(400_000) + "1]}"))
                .hasMessageContaining("limit");
        assertThatThrownBy(() -> read("{\"a\": " + "[".repeat(100_000))).isInstanceOf(IOException.class);
    }
}
