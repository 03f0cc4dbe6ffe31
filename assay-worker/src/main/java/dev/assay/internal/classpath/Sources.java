package dev.assay.internal.classpath;

import dev.assay.Command;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.Context;
import dev.assay.internal.process.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compiles the source files on a class path, so that a one-file target needs no build. */
final class Sources {
    private Sources() {}

    static Path compile(List<Path> sources, List<Path> classPath, Context context)
            throws IOException, InterruptedException {
        context.progress("compiling");
        Path classes = context.scratch("classes");
        List<String> arguments = new ArrayList<>(List.of(
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-g",
                "-parameters",
                "-proc:none",
                "-encoding",
                "UTF-8"));
        List<Path> visible = Stream.of(classPath, Bundled.jazzerApi(context), ClassPath.ofAssay(Sources.class))
                .flatMap(List::stream)
                .toList();
        arguments.addAll(List.of("-d", classes.toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        Command javac = Command.of(
                Path.of(System.getProperty("java.home"), "bin", "javac").toString());
        Exit exit = context.run(context.launch("javac", javac)
                .arguments(arguments)
                .env(Map.of("CLASSPATH", ClassPath.joined(visible))));
        if (!exit.succeeded()) {
            throw new Inconclusive("the sources on the class path do not compile", exit.lastWords());
        }
        return classes;
    }
}
