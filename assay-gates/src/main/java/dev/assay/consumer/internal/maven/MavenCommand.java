package dev.assay.consumer.internal.maven;

import dev.assay.consumer.internal.install.FinishedCommand;
import dev.assay.consumer.internal.published.LibraryKeys;
import dev.assay.internal.classpath.MavenExtension;
import dev.assay.internal.classpath.MavenProgram;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.Launch;
import dev.assay.internal.settings.Template;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the user's own Maven in a copy of their project, so that their mirrors and credentials apply. */
record MavenCommand(CheckContext context, Path project, List<String> options) {
    static final String REPOSITORY = "-Dmaven.repo.local=";

    private static final Set<String> SELECT_WITH_VALUE = Set.of("-pl", "--projects", "-P", "--activate-profiles");
    private static final Pattern SELECTS = Pattern.compile("-amd?|--also-make.*|--projects=.*|-N|--non-recursive");

    /** With the user's options and their own local repository. */
    FinishedCommand ask(String label, String... arguments) throws IOException, InterruptedException {
        return briefly(launch(label, Stream.concat(options.stream(), Arrays.stream(arguments))));
    }

    FinishedCommand build(ScratchRepository repository, String... arguments) throws IOException, InterruptedException {
        FinishedCommand ran =
                FinishedCommand.requiringStart(launch("build", into(repository, options, arguments)), context);
        repository.keepDownloads();
        return ran;
    }

    /** On another project, so without the options that choose among the user's modules. */
    FinishedCommand consume(ScratchRepository repository, String... arguments)
            throws IOException, InterruptedException {
        List<String> all = options;
        List<String> general = IntStream.range(0, all.size())
                .filter(i -> !SELECT_WITH_VALUE.contains(all.get(i))
                        && (i == 0 || !SELECT_WITH_VALUE.contains(all.get(i - 1))))
                .mapToObj(all::get)
                .filter(option -> !SELECTS.matcher(option).matches() && !option.matches("-q|--quiet"))
                .toList();
        FinishedCommand ran = briefly(launch("resolve", into(repository, general, arguments)));
        repository.keepDownloads();
        return ran;
    }

    private static Stream<String> into(ScratchRepository repository, List<String> options, String... arguments) {
        return Stream.of(
                        MavenExtension.addedTo(options, repository.extension()).stream()
                                .filter(option -> !option.startsWith(REPOSITORY)),
                        Stream.of(REPOSITORY + repository.root()),
                        Arrays.stream(arguments))
                .flatMap(Function.identity());
    }

    /** The user's options. A repository that they name stays the one beside the original project. */
    static List<String> optionsFor(Path original, CheckContext context) {
        return context.settings().list(LibraryKeys.MAVEN_OPTIONS).stream()
                .map(option -> context.processes().expand(new Template(option)))
                .map(option -> option.startsWith(REPOSITORY)
                        ? REPOSITORY + original.resolve(option.substring(REPOSITORY.length()))
                        : option)
                .toList();
    }

    /** A run of a second or two gains nothing from the JVM's optimising compiler, which doubles its cost. */
    private FinishedCommand briefly(Launch launch) throws IOException, InterruptedException {
        String usual = context.processes().expand(new Template("${MAVEN_OPTS:-}"));
        return FinishedCommand.requiringStart(
                launch.env(Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 " + usual)), context);
    }

    private Launch launch(String label, Stream<String> arguments) {
        return context.processes()
                .launch(label, MavenProgram.in(project))
                .arguments(Stream.concat(Stream.of("-ntp"), arguments).toList())
                .in(project);
    }
}
