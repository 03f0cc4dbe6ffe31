package dev.assay.consumer.internal.published;

import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.Launch;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Text;
import java.nio.file.Path;
import java.util.List;

/** The tools of a JDK, set to start quickly. */
enum JdkTool {
    JAVA(""),
    JAVAC("-J");

    private final String toJvm;

    JdkTool(String toJvm) {
        this.toJvm = toJvm;
    }

    Launch launch(Path jdk, String label, List<String> arguments, CheckContext context) {
        String program = jdk.resolve("bin").resolve(Text.word(this)).toString();
        CommandLine command = CommandLine.of(Template.literal(program).text(), toJvm + "-XX:TieredStopAtLevel=1");
        return context.processes().launch(label, command).arguments(arguments);
    }
}
