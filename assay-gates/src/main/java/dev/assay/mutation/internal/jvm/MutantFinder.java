package dev.assay.mutation.internal.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassFiles;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.mutation.Mutant;
import dev.assay.internal.mutation.MutantBranches;
import dev.assay.internal.mutation.MutantBranches.Candidate;
import dev.assay.internal.mutation.MutationOperator;
import dev.assay.mutation.internal.engine.ChangedLines;
import dev.assay.mutation.internal.engine.MutatedLine;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the mutants of the chosen lines in a project's compiled classes. */
final class MutantFinder {
    /** A source file that has been looked at. */
    private record Source(String name, JavaSource text, IntPredicate changed) {}

    private final CheckContext context;
    private final ChangedLines lines;
    private final Map<Path, Optional<Source>> sources = new HashMap<>();
    private final List<JvmMutant> found = new ArrayList<>();

    MutantFinder(CheckContext context, ChangedLines lines) {
        this.context = context;
        this.lines = lines;
    }

    List<JvmMutant> in(List<TestedModule> modules) throws IOException, InterruptedException {
        SubjectClasses subject = SubjectClasses.of(context, List.of(), Optional.empty());
        Set<Path> seen = new HashSet<>();
        boolean namesAny = false;
        for (TestedModule module : modules) {
            List<Path> files = new ArrayList<>();
            for (Path root : module.sourceRoots()) {
                files.addAll(Folders.files(root));
            }
            Map<String, List<Path>> byName =
                    files.stream().collect(Collectors.groupingBy(file -> String.valueOf(file.getFileName())));
            for (Path folder : module.classFolders()) {
                if (Files.isDirectory(folder) && seen.add(folder)) {
                    namesAny |= addFolder(folder, subject, byName);
                }
            }
        }
        if (!namesAny && !subject.named().isEmpty()) {
            throw new Inconclusive(
                    "'subject' names no class of the project",
                    "Give it a package or a class, such as com.acme.pricing.");
        }
        return found;
    }

    /** Whether any class there is of the subject. */
    private boolean addFolder(Path folder, SubjectClasses subject, Map<String, List<Path>> files)
            throws IOException, InterruptedException {
        boolean hasAny = false;
        try (ClassFiles classes = ClassFiles.open(folder)) {
            for (ClassFiles.Entry entry : classes.entries()) {
                context.deadline().requireTimeLeft();
                if (subject.named().isEmpty() || subject.isNamed(entry.className())) {
                    hasAny = true;
                    addClass(entry.className(), classes.read(entry.path()), folder, files);
                }
            }
        }
        return hasAny;
    }

    private void addClass(String className, byte[] bytes, Path classes, Map<String, List<Path>> files)
            throws IOException, InterruptedException {
        try {
            // A class with no source of the project's own was generated.
            String fileName =
                    MutantBranches.sourceFileOf(bytes).orElse(className.replaceAll(".*\\.|\\$.*", "") + ".java");
            List<Path> named = files.getOrDefault(fileName, List.of());
            Path inPackage = Path.of(ClassFiles.packageOf(className).replace('.', '/'), fileName);
            Optional<Path> file = named.stream()
                    .filter(each -> each.endsWith(inPackage))
                    .min(Comparator.comparingInt(Path::getNameCount))
                    .or(() -> named.stream()
                            .filter(each -> declares(each, ClassFiles.packageOf(className)))
                            .findFirst());
            Optional<Source> source = file.isPresent() ? read(file.get()) : Optional.empty();
            if (source.isPresent()) {
                add(
                        new MutantBranches(bytes, JvmKeys.operators(context.settings())).candidates(),
                        source.get(),
                        classes);
            }
        } catch (IllegalArgumentException e) {
            throw new Inconclusive(
                    "cannot read the class " + className + ": " + e.getMessage(),
                    "Compile it for an earlier Java, or leave it out of 'subject'.");
        }
    }

    private void add(List<Candidate> candidates, Source source, Path classes) {
        Function<Candidate, Object> kindOnLine = each -> List.of(each.lines().get(0), LineEdit.kindOf(each.mutant()));
        Map<Object, List<Candidate>> alike = candidates.stream().collect(Collectors.groupingBy(kindOnLine));
        Map<String, Integer> namesakes = new HashMap<>();
        for (Candidate candidate : candidates) {
            Mutant mutant = candidate.mutant();
            int first = candidate.lines().get(0);
            if (first == 0) {
                throw lacksLines(mutant.className());
            }
            // The text of the line stands in for its number, so that code added above it changes no id.
            String name = String.join(
                    " ",
                    LineEdit.kindOf(mutant),
                    mutant.className(),
                    mutant.method().replaceFirst("^(lambda\\$.*\\$)\\d+.*", "$1"),
                    mutant.operator() == MutationOperator.EMPTY
                            ? ""
                            : source.text().code(first).replaceAll("\\s", ""));
            String identity = name + " " + namesakes.merge(name, 1, Integer::sum);
            if (!source.text().isOnlyAnnotation(first)
                    && candidate.lines().stream().anyMatch(line -> source.text().isChanged(line, source.changed()))) {
                List<Candidate> onLine = requireNonNull(alike.get(kindOnLine.apply(candidate)));
                LineEdit.Edited edited =
                        new LineEdit(source.text(), first, onLine.indexOf(candidate), onLine.size()).of(mutant);
                found.add(new JvmMutant(
                        found.size(),
                        mutant,
                        classes,
                        new MutatedLine(
                                source.name(),
                                first,
                                identity,
                                edited.change(),
                                source.text().line(first),
                                edited.after())));
            }
        }
    }

    /** Nothing if it has no line to mutate. */
    private Optional<Source> read(Path file) throws IOException, InterruptedException {
        if (!sources.containsKey(file)) {
            IntPredicate changed = lines.in(file);
            String text = new String(Files.readAllBytes(file), UTF_8);
            boolean isChanged =
                    IntStream.rangeClosed(1, (int) text.lines().count()).anyMatch(changed);
            sources.put(
                    file,
                    !isChanged
                            ? Optional.empty()
                            : Optional.of(new Source(
                                            lines.nameOf(file),
                                            new JavaSource(text, file.toString().endsWith(".kt")),
                                            changed))
                                    .filter(source -> !source.text().isGenerated()));
        }
        return requireNonNull(sources.get(file));
    }

    /** The compiler takes a file whose folders do not follow its package. */
    private static boolean declares(Path file, String packageName) {
        try {
            return Pattern.compile("\\bpackage\\s+" + Pattern.quote(packageName) + "\\s*[;\r\n]")
                    .matcher(Files.readString(file, ISO_8859_1))
                    .find();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Inconclusive lacksLines(String className) {
        return new Inconclusive(
                className + " was compiled without line numbers",
                "Turn the compiler's 'debug' setting on, which is the default.");
    }
}
