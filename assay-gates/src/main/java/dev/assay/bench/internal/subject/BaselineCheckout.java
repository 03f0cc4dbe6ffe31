package dev.assay.bench.internal.subject;

import dev.assay.bench.internal.keys.BenchKeys;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.MavenProgram;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.git.GitRepository;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.process.Launch;
import dev.assay.internal.process.ProcessExit;
import dev.assay.internal.process.SetupSteps;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The project as it was at {@code baseline-ref}, built once for each commit.
 *
 * @param current the top of the user's own working tree
 * @param root the top of the earlier one
 * @param directory what the check's folder is in the earlier one
 */
record BaselineCheckout(Path current, Path root, Path directory) {
    private static final List<String> PACKAGE = List.of("-q", "-Dmaven.test.skip=true", "package");

    static BaselineCheckout of(CheckContext context) throws IOException, InterruptedException {
        Settings settings = context.settings();
        GitRepository repository = new GitRepository(context, BenchKeys.BASELINE_REF);
        Path current = repository.top();
        String commit = repository.commit();
        Path inside = current.relativize(context.directory().toRealPath());
        String recipe =
                inside + "\n" + settings.find(BenchKeys.BUILD) + "\n" + new TreeMap<>(settings.map(CommonKeys.ENV));
        Path root =
                context.workspace().cache("baselines").resolve(commit.substring(0, 12) + "-" + Hashes.hex(recipe, 6));
        BaselineCheckout checkout = new BaselineCheckout(current, root, root.resolve(inside));
        Path built = root.resolve(".git/assay-built");
        if (!Files.exists(built)) {
            context.display().progress("building " + repository.ref());
            context.deadline().stop();
            Folders.delete(root);
            repository.checkOut(commit, Files.createDirectory(root));
            checkout.build(context, repository.ref());
            Files.createFile(built);
            context.deadline().restart();
        }
        return checkout;
    }

    /** Where a path of the current tree is in the earlier one. Nothing for a path outside it. */
    Optional<Path> counterpart(Path path) throws IOException {
        Path real = Files.exists(path) ? path.toRealPath() : path;
        return real.startsWith(current) ? Optional.of(root.resolve(current.relativize(real))) : Optional.empty();
    }

    /**
     * An absolute path leads both sides to today's files, so a change to them could not fail the check.
     *
     * @throws Inconclusive if the text names a file or folder of the current tree that differs in the earlier one
     */
    void refuseTodaysFiles(String text) throws IOException {
        String notInAPath = "\\s\"';:|&()<>";
        Matcher named = Pattern.compile(
                        Pattern.quote(current.toString()) + "(?![^/\\\\" + notInAPath + "])[^" + notInAPath + "]*")
                .matcher(text);
        while (named.find()) {
            Path earlier = root.resolve(current.relativize(
                    Path.of(named.group().replaceFirst("[^/\\\\]*[*?].*", "")).normalize()));
            List<Path> files = Files.isDirectory(earlier) ? Folders.plainFiles(earlier) : List.of(earlier);
            for (Path file : files) {
                Path today = current.resolve(root.relativize(file));
                if (!file.startsWith(root.resolve(".git"))
                        && Files.isRegularFile(today)
                        && Files.isRegularFile(file)
                        && Files.mismatch(today, file) >= 0) {
                    throw new Inconclusive(
                            "the baseline would use today's " + today,
                            "Reach it by a relative path, so that each side finds its own.");
                }
            }
        }
    }

    private void build(CheckContext context, String ref) throws IOException, InterruptedException {
        if (!Files.isDirectory(directory)) {
            throw new Inconclusive("the check's folder does not exist at '" + ref + "'", "Name a later commit.");
        }
        Optional<Launch> build = context.settings()
                .find(BenchKeys.BUILD)
                .map(command -> context.processes().launch("build", command).in(directory))
                .or(() -> mavenTop()
                        .map(top -> context.processes()
                                .launch("build", MavenProgram.in(top))
                                .arguments(PACKAGE)
                                .in(top)));
        if (build.isPresent()) {
            ProcessExit exit = context.processes()
                    .run(build.get()
                            .env(GitRepository.variablesFor(root, context))
                            .timeout(SetupSteps.TIMEOUT));
            if (!exit.succeeded()) {
                throw new Inconclusive(
                        "the build of '" + ref + "' " + exit.describe(),
                        "Set 'build' to a command that builds it from a clean checkout.\n" + exit.lastWords());
            }
        }
    }

    /** The outermost folder with a pom, from the check's own up, so that the modules that it needs are built too. */
    private Optional<Path> mavenTop() {
        return Stream.iterate(
                        directory,
                        folder -> folder.startsWith(root),
                        folder -> folder.resolve("..").normalize())
                .filter(folder -> Files.exists(folder.resolve("pom.xml")))
                .reduce((inner, outer) -> outer);
    }
}
