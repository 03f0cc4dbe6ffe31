package acceptance.project;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import dev.assay.contract.Contract;
import dev.assay.fuzz.Fuzz;
import dev.assay.gen.Gen;
import dev.assay.gen.Use;
import dev.assay.property.Model;
import dev.assay.property.Property;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the second column of each table in docs/moving.md to the code. */
class MovingTest {
    private static final List<Class<?>> API =
            List.of(Property.class, Model.class, Gen.class, Use.class, Fuzz.class, Contract.class);

    @ParameterizedTest
    @CsvSource({"jqwik, property", "Jazzer, fuzz", "wrk, load", "Schemathesis, contract"})
    void eachMethodAndFlagExists(String tool, String gate, @TempDir Path temp) throws IOException {
        String page = Files.readString(Project.CHECKOUT.resolve("docs/moving.md"));
        String section = page.split("\n## From " + tool + "\n")[1].split("\n## ")[0];
        String ours = String.join(" ", find("(?m)^\\|[^|]*\\|(.*)\\|$", section));
        List<String> flags = find("[` ](--[a-z][\\w-]*)", ours);
        List<String> calls = find("(\\w*\\.\\w+)\\(", ours);
        assertThat(flags.size() + calls.size()).isGreaterThan(5);

        Project project = new Project(temp);
        String help = project.exactly(gate, "--help").output()
                + project.exactly("run", "--help").output();
        assertThat(find("(--[\\w-]+)", help)).containsAll(flags);
        assertThat(calls.stream().filter(call -> !exists(call))).isEmpty();
    }

    private static boolean exists(String call) {
        String[] parts = call.split("\\.");
        return API.stream()
                .filter(type -> parts[0].isEmpty() || parts[0].equals(type.getSimpleName()))
                .flatMap(type -> Stream.of(type.getMethods()))
                .map(Method::getName)
                .anyMatch(parts[1]::equals);
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
