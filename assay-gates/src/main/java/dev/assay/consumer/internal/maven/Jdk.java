package dev.assay.consumer.internal.maven;

import dev.assay.Command;
import dev.assay.internal.gate.Context;
import dev.assay.internal.process.Launch;
import dev.assay.internal.settings.Template;
import dev.assay.internal.text.Text;
import java.nio.file.Path;
import java.util.List;

/** The tools of the JDK that Assay runs on, set to start quickly. */
enum Jdk {
    JAVA(""),
    JAVAC("-J");

    private final String toJvm;

    Jdk(String toJvm) {
        this.toJvm = toJvm;
    }

    Launch launch(String label, List<String> arguments, Context context) {
        String program =
                Path.of(System.getProperty("java.home"), "bin", Text.word(this)).toString();
        Command command = Command.of(Template.literal(program).text(), toJvm + "-XX:TieredStopAtLevel=1");
        return context.launch(label, command).arguments(arguments);
    }
}
