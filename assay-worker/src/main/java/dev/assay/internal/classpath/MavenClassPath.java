package dev.assay.internal.classpath;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.process.SetupSteps;
import dev.assay.internal.text.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks the user's own Maven for jars, so that their mirrors and credentials apply. */
public final class MavenClassPath {
    private static final String LIST_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
    private static final Pattern COORDINATES = Pattern.compile("([\\w.-]+):([\\w.-]+):([\\w.+-]+)");

    private MavenClassPath() {}

    /** The artifacts with all that they need at run time. The answer for releases is kept while its jars exist. */
    public static List<Path> artifacts(List<String> coordinates, CheckContext context)
            throws IOException, InterruptedException {
        Path answer = context.workspace().cache("maven").resolve(Hashes.hex(String.join(" ", coordinates), 16));
        if (Files.exists(answer) && coordinates.stream().noneMatch(each -> each.endsWith("-SNAPSHOT"))) {
            List<Path> jars = ClassPath.split(Files.readString(answer));
            if (jars.stream().allMatch(Files::exists)) {
                return jars;
            }
        }
        Path pom = Files.writeString(context.workspace().scratch("maven").resolve("pom.xml"), pomFor(coordinates));
        List<Path> jars = dependencies(pom, "runtime", String.join(", ", coordinates), context);
        Folders.writeAtomically(answer, ClassPath.joined(jars));
        return jars;
    }

    /** A project's compiled classes, then its dependencies, with or without those of its tests. It builds nothing. */
    static List<Path> project(Path pom, boolean withTests, CheckContext context)
            throws IOException, InterruptedException {
        Stream<Path> own = (withTests ? Stream.of("classes", "test-classes") : Stream.of("classes"))
                .map(folder -> pom.resolveSibling("target").resolve(folder))
                .filter(Files::isDirectory);
        return Stream.concat(
                        own,
                        dependencies(pom, withTests ? "test" : "runtime", "the dependencies of " + pom, context)
                                .stream())
                .toList();
    }

    private static List<Path> dependencies(Path pom, String scope, String what, CheckContext context)
            throws IOException, InterruptedException {
        context.display().progress("resolving " + what);
        context.deadline().stop();
        Path output = context.workspace().scratch("maven").resolve("classpath");
        List<String> arguments = List.of(
                "-q",
                "-f",
                pom.toString(),
                LIST_JARS,
                "-DincludeScope=" + scope,
                "-Dmdep.outputFile=" + output,
                "-DoutputEncoding=UTF-8");
        ProcessExit exit = context.processes()
                .run(context.processes()
                        .launch("maven", MavenProgram.in(context.directory()))
                        .arguments(arguments)
                        .timeout(SetupSteps.TIMEOUT));
        if (!exit.succeeded()) {
            String cause = exit.stdout()
                    .lines()
                    .filter(line -> line.contains("ERROR"))
                    .findFirst()
                    .orElse(exit.lastWords());
            throw new Inconclusive(
                    "Maven could not resolve " + what, "Check the names, and that 'mvn' is on the PATH.\n" + cause);
        }
        context.deadline().restart();
        return ClassPath.split(Files.readString(output));
    }

    private static String pomFor(List<String> coordinates) {
        StringBuilder dependencies = new StringBuilder();
        for (String each : coordinates) {
            Matcher parts = COORDINATES.matcher(each);
            if (!parts.matches()) {
                throw new Inconclusive(
                        "'" + each + "' does not name an artifact", "Write maven:GROUP:ARTIFACT:VERSION.");
            }
            dependencies.append(parts.replaceFirst(
                    "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>"));
        }
        return "<project><modelVersion>4.0.0</modelVersion><groupId>dev.assay</groupId><artifactId>subject</artifactId>"
                + "<version>0</version><dependencies>" + dependencies + "</dependencies></project>";
    }
}
