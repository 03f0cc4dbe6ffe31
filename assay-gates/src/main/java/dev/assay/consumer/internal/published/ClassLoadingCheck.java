package dev.assay.consumer.internal.published;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.consumer.internal.install.FinishedCommand;
import dev.assay.consumer.internal.install.UseResult;
import dev.assay.experiment.Finding;
import dev.assay.internal.classpath.ClassFiles;
import dev.assay.internal.classpath.ClassOutline;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.text.NamePattern;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Loads every public class of one jar with only what its users get, and looks for what its methods will need. */
final class ClassLoadingCheck {
    private static final String NOT_FOUND = ClassNotFoundException.class.getName() + ": ";
    private static final String SERVICES = "META-INF/services/";

    private final CheckContext context;
    private final Path jdk;
    private final PublishedModule module;
    private final Path jar;
    private final List<Path> classPath;
    private final List<NamePattern> ignored;
    private final Set<String> toLoad = new TreeSet<>();

    /** Each class that is used, with one class that uses it. */
    private final Map<String, String> used = new TreeMap<>();

    ClassLoadingCheck(CheckContext context, Path jdk, PublishedModule module, Path jar, List<Path> classPath) {
        this.context = context;
        this.jdk = jdk;
        this.module = module;
        this.jar = jar;
        this.classPath = classPath;
        this.ignored = context.settings().list(LibraryKeys.IGNORE).stream()
                .map(NamePattern::new)
                .toList();
    }

    UseResult run() throws IOException, InterruptedException {
        readJar();
        Map<String, Finding> problems = new LinkedHashMap<>();
        load().forEach(finding -> problems.putIfAbsent(finding.id(), finding));
        List<String> absent = absentClasses();
        UseResult usage = UseResult.counting("classes", toLoad.size());
        if (!module.hasOptionalDependencies()) {
            absent.stream()
                    .map(name -> missing(name, used.getOrDefault(name, "")))
                    .forEach(finding -> problems.putIfAbsent(finding.id(), finding));
        } else if (!absent.isEmpty()) {
            usage = usage.and(UseResult.noting(module.name() + " has optional dependencies, and code that needs "
                    + Text.shortened(String.join(", ", absent), 200)));
        }
        return usage.and(UseResult.of(problems.values()));
    }

    private void readJar() throws IOException {
        try (ClassFiles files = ClassFiles.open(jar)) {
            for (ClassFiles.Entry entry : files.entries()) {
                if (!isIgnored(entry.className())) {
                    Optional<ClassOutline> outline = ClassOutline.of(files.read(entry.path()));
                    if (outline.map(ClassOutline::isPublic).orElse(true)) {
                        toLoad.add(entry.className());
                    }
                    outline.ifPresent(
                            read -> read.usedClasses().forEach(name -> used.putIfAbsent(name, entry.className())));
                }
            }
            for (String path : files.paths().stream()
                    .filter(each -> each.matches(SERVICES + "[\\w.$]+"))
                    .toList()) {
                new String(files.read(path), UTF_8)
                        .lines()
                        .map(line -> line.replaceFirst("#.*", "").strip())
                        .filter(provider -> provider.matches("[\\w.$]+"))
                        .forEach(provider -> used.putIfAbsent(provider, path));
            }
        }
    }

    private List<Finding> load() throws IOException, InterruptedException {
        Path folder = context.workspace().scratch("load");
        Path report = Files.createFile(folder.resolve("report"));
        List<String> arguments = List.of(
                "-Djava.awt.headless=true",
                "-cp",
                ClassPath.sourceOf(ClassLoadingMain.class).orElseThrow().toString(),
                ClassLoadingMain.class.getName(),
                Files.write(
                                folder.resolve("jars"),
                                classPath.stream().map(Path::toString).toList())
                        .toString(),
                Files.write(folder.resolve("classes"), toLoad).toString(),
                report.toString());
        FinishedCommand ran = FinishedCommand.of(
                JdkTool.JAVA.launch(jdk, "load", arguments, context).in(folder), context);
        String written = Files.readString(report);
        List<Finding> findings = new ArrayList<>();
        for (String line : written.lines().toList()) {
            String[] nameAndProblem = line.split("\t", 2);
            finding(nameAndProblem[0], nameAndProblem[1]).ifPresent(findings::add);
        }
        if (!ran.exit().succeeded() || written.endsWith("\t")) {
            String last = Text.lastLines(written, 1);
            findings.add(Finding.of(
                            "load",
                            last,
                            "while loading " + last + " of " + module.name() + ", the JVM "
                                    + ran.exit().describe())
                    .detail("output", ran.exit().lastWords()));
        }
        return findings;
    }

    private Optional<Finding> finding(String className, String problem) {
        if (problem.startsWith(NOT_FOUND)) {
            return Optional.of(problem.substring(NOT_FOUND.length()))
                    .filter(name -> !isIgnored(name))
                    .map(name -> missing(name, className));
        }
        return problem.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.of(
                        "load", className, className + " of " + module.name() + " does not load: " + problem));
    }

    /** One for each package, since a missing library is missed by many classes. */
    private Finding missing(String className, String user) {
        return Finding.of(
                        "missing-class",
                        module.name() + " " + ClassFiles.packageOf(className),
                        "users of " + module.name() + " do not get " + className + ", which " + user + " needs")
                .detail(
                        "hint",
                        "Check the scope of its dependency. If users are to bring it, name it under 'provided'.");
    }

    private List<String> absentClasses() throws IOException {
        Set<String> absent = new TreeSet<>(used.keySet());
        for (Path place : classPath) {
            try (ClassFiles files = ClassFiles.open(place)) {
                files.entries().forEach(entry -> absent.remove(entry.className()));
            }
        }
        Map<String, String> builtIn = ClassFiles.jdkPackages();
        return absent.stream()
                .filter(name -> !builtIn.containsKey(ClassFiles.packageOf(name)) && !isIgnored(name))
                .toList();
    }

    private boolean isIgnored(String className) {
        return ignored.stream().anyMatch(pattern -> pattern.matches(className));
    }
}
