package dev.assay.classpath.internal;

import dev.assay.experiment.Control;
import dev.assay.experiment.Experiment;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Judgement;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.result.Exhibit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;

/** Scans a class path, and then scans it again with a jar that holds an altered copy of one class. */
final class ClasspathExperiment implements Experiment<ClasspathObservation>, AutoCloseable {
    private static final String PLANTED = "planted-duplicate.jar";
    private static final int MAX_ROWS = 500;

    private final CheckContext context;
    private final AllowList allowed;
    private final ClassIndex index;

    ClasspathExperiment(CheckContext context) throws IOException {
        this.context = context;
        this.allowed = new AllowList(context.settings().list(ClasspathGate.ALLOW));
        this.index = new ClassIndex(context.directory(), context.workspace().scratch("nested"), context.deadline());
    }

    @Override
    public ClasspathObservation observe() throws IOException, InterruptedException {
        List<String> entries = context.settings().list(JavaKeys.CLASSPATH).stream()
                .map(context.processes()::expand)
                .toList();
        boolean withTests = context.settings().get(ClasspathGate.SCOPE) == ClasspathGate.Scope.TEST;
        boolean hasProject = entries.stream().anyMatch(ClassPath::isBuildFile);
        List<Path> places = withTests ? ClassPath.of(context) : ClassPath.resolve(entries, false, context);
        if (!hasProject && places.size() == 1 && Files.isDirectory(places.get(0))) {
            throw new Inconclusive(
                    "the class path is one folder, which cannot hold a class twice",
                    "Add the libraries to 'classpath', or name the pom.xml or build.gradle.");
        }
        for (Path place : places) {
            context.display().progress("reading " + place.getFileName());
            index.add(place);
        }
        ClasspathObservation scan = index.scan(allowed);
        if (!scan.splitPackages().isEmpty()) {
            List<List<Object>> rows = scan.splitPackages().entrySet().stream()
                    .flatMap(shared -> shared.getValue().stream()
                            .map(name -> List.<Object>of(name, String.join(", ", shared.getKey()))))
                    .limit(MAX_ROWS)
                    .toList();
            context.display().exhibit(Exhibit.table("Split packages", List.of("package", "places"), rows));
        }
        if (!hasProject || !withTests || scan.conflicts().stream().allMatch(allowed::allows)) {
            return scan;
        }
        List<Path> shipped = ClassPath.resolve(entries, false, context);
        return scan.withUnshipped(places.stream()
                .filter(place -> !shipped.contains(place))
                .map(place -> Folders.shown(place, context.directory()))
                .collect(Collectors.toSet()));
    }

    @Override
    public Judgement judge(ClasspathObservation scan) {
        return new ClasspathJudge(allowed).judge(scan);
    }

    @Override
    public List<Control<ClasspathObservation>> controls(ClasspathObservation real) {
        ClassCopy chosen = index.winners()
                .filter(copy -> !allowed.allows(new ClasspathObservation.Conflict(
                        nameOf(copy), copy.place().name(), PLANTED, List.of())))
                .findFirst()
                .orElseGet(() -> index.winners().findFirst().orElseThrow());
        Fault<ClasspathObservation> fault = Fault.of(
                "a planted duplicate of " + nameOf(chosen),
                Fault.Site.SUBJECT,
                () -> {
                    index.add(jarWithAltered(chosen));
                    return Optional.of(index.scan(allowed));
                },
                Fault.ofKind(ClasspathJudge.CONFLICT)
                        .and(finding -> finding.message().endsWith(PLANTED)));
        return List.of(Control.of(fault, "'allow' covers every class. Narrow it."));
    }

    @Override
    public void close() throws IOException {
        index.close();
    }

    private Path jarWithAltered(ClassCopy chosen) throws IOException {
        Path jar = context.workspace().scratch("planted").resolve(PLANTED);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry(nameOf(chosen).replace('.', '/') + ".class"));
            out.write(chosen.bytesBeside(chosen));
            out.write(0);
        }
        return jar;
    }

    private static String nameOf(ClassCopy copy) {
        return copy.files().get(0).className();
    }
}
