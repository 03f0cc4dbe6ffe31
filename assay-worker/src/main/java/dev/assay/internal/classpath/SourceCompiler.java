package dev.assay.internal.classpath;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.settings.CommandLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compiles the source files on a class path, so that a one-file target needs no build. */
public final class SourceCompiler {
    private SourceCompiler() {}

    public static Path compile(List<Path> sources, List<Path> classPath, CheckContext context)
            throws IOException, InterruptedException {
        context.display().progress("compiling");
        Path classes = context.workspace().scratch("classes");
        List<String> arguments = new ArrayList<>(
                List.of("-J-XX:TieredStopAtLevel=1", "-g", "-parameters", "-proc:none", "-encoding", "UTF-8"));
        List<Path> visible = Stream.of(
                        classPath, JazzerJars.jazzerApi(context), ClassPath.ofAssay(SourceCompiler.class))
                .flatMap(List::stream)
                .toList();
        arguments.addAll(List.of("-d", classes.toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        CommandLine javac = CommandLine.of(
                Path.of(System.getProperty("java.home"), "bin", "javac").toString());
        ProcessExit exit = context.processes()
                .run(context.processes()
                        .launch("javac", javac)
                        .arguments(arguments)
                        .env(Map.of("CLASSPATH", ClassPath.joined(visible))));
        if (!exit.succeeded()) {
            throw new Inconclusive("the sources on the class path do not compile", exit.lastWords());
        }
        return classes;
    }
}
