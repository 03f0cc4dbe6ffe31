package dev.assay.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerCommandLineTest {
    @Test
    void theLastCollectorWinsOverTheOthersAndTheEnvironment() throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xlog:gc"));
        command.addAll(WorkerCommandLine.withOneCollector(List.of("-XX:+UseSerialGC", "-XX:+UseParallelGC")));
        command.add("-version");
        ProcessBuilder java = new ProcessBuilder(command).redirectErrorStream(true);
        java.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");

        assertThat(java.start().getInputStream()).asString(UTF_8).contains("Using Parallel");
    }
}
