package acceptance.doors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.result.Result;
import dev.assay.internal.text.Text;
import dev.assay.junit.Assay;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs a user's JUnit tests as an IDE would. They live in static nested classes, which Surefire leaves alone. */
public record Jupiter(Run run, List<Throwable> failures, TestExecutionSummary summary) {
    /** Runs one method that takes an {@link Assay}. Each property is {@code NAME=VALUE}, without {@code assay.}. */
    public static Jupiter method(Path temp, Class<?> tests, String method, String... properties) {
        return launch(temp, DiscoverySelectors.selectMethod(tests, method, Assay.class), properties);
    }

    public static Jupiter all(Path temp, Class<?> tests, String... properties) {
        return launch(temp, DiscoverySelectors.selectClass(tests), properties);
    }

    public Result passed() {
        return run.passed();
    }

    public Result failed() {
        assertThat(failure()).hasMessageStartingWith("FAIL");
        return run.failed();
    }

    public Result voided() {
        assertThat(failure()).hasMessageStartingWith("VOID");
        return run.voided();
    }

    /** The one failure that JUnit saw. */
    public Throwable failure() {
        assertThat(failures).hasSize(1);
        return failures.get(0);
    }

    private static Jupiter launch(Path temp, DiscoverySelector selector, String... properties) {
        Path out = temp.resolve("run-" + UUID.randomUUID());
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(selector)
                .configurationParameter("assay.out", out.toString());
        for (String property : properties) {
            String[] nameAndValue = property.split("=", 2);
            request.configurationParameter("assay." + nameAndValue[0], nameAndValue[1]);
        }
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(request.build(), listener);
        List<Throwable> failures = listener.getSummary().getFailures().stream()
                .map(TestExecutionSummary.Failure::getException)
                .toList();
        String output = failures.stream().map(Text::stackTrace).collect(Collectors.joining("\n"));
        int exit = failures.isEmpty()
                ? 0
                : failures.stream()
                                .anyMatch(thrown ->
                                        String.valueOf(thrown.getMessage()).startsWith("FAIL"))
                        ? 1
                        : 3;
        return new Jupiter(new Run(exit, output, out), failures, listener.getSummary());
    }
}
