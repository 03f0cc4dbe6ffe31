package dev.assay.mutation.internal.jvm.maven;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassFiles;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A module of a Maven project, and how Surefire is told to run its tests. */
final class SurefireRun implements TestedModule {
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)+");

    private final Properties facts;

    /** From what {@link SurefireSpy} wrote. */
    SurefireRun(Properties facts) {
        this.facts = facts;
        if (facts.containsKey("error")) {
            throw new Inconclusive(
                    "Maven could not say how to run the tests of " + name(),
                    "Check that 'mvn test' works there.\n" + text("error"));
        }
    }

    static Properties load(Path file) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            properties.load(in);
        }
        return properties;
    }

    @Override
    public String name() {
        return text("name");
    }

    @Override
    public List<Path> classFolders() {
        return List.of(classes());
    }

    @Override
    public List<Path> sourceRoots() {
        // Kotlin's plugin may have its folder to itself.
        return Stream.concat(text("sources").lines(), Stream.of("src/main/kotlin"))
                .map(this::path)
                .distinct()
                .filter(root -> !root.startsWith(path(text("build"))))
                .toList();
    }

    @Override
    public Optional<Path> java() {
        return Optional.empty();
    }

    @Override
    public Path workingDirectory() {
        return path(forFirstFork(text("surefire.workingDirectory")));
    }

    @Override
    public List<Path> classPath() {
        List<String> excluded = list("classpathDependencyExcludes");
        Stream<String> libraries = text("libraries")
                .lines()
                .map(line -> line.split(" ", 2))
                .filter(library -> !excluded.contains(library[0]))
                .map(library -> library[1]);
        return Stream.of(
                        Stream.of(testClasses(), classes()),
                        libraries.map(this::path),
                        list("additionalClasspathElements").stream().map(this::path))
                .flatMap(Function.identity())
                .toList();
    }

    /** The artifact is given as GROUP:ARTIFACT. */
    private boolean dependsOn(String artifact) {
        return text("libraries").lines().anyMatch(line -> line.startsWith(artifact + " "));
    }

    /** Assertions, the {@code argLine} and the system properties. */
    @Override
    public List<String> jvmOptions() throws IOException {
        List<String> options =
                new ArrayList<>(text("surefire.enableAssertions").equals("false") ? List.of() : List.of("-ea"));
        WORD.matcher(forFirstFork(text("surefire.argLine")))
                .results()
                .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
                .forEach(options::add);
        Map<Object, Object> properties = new TreeMap<>(map("surefire.systemProperties"));
        Path file = path(text("surefire.systemPropertiesFile"));
        if (Files.isRegularFile(file)) {
            properties.putAll(load(file));
        }
        properties.putAll(map("surefire.systemPropertyVariables"));
        properties.putAll(map("user"));
        properties.put("basedir", text("base"));
        properties.forEach((name, value) -> options.add("-D" + name + "=" + forFirstFork(value.toString())));
        return options;
    }

    @Override
    public Map<String, String> environment() {
        return map("surefire.environmentVariables");
    }

    @Override
    public TestMessages.Frameworks frameworks() {
        return new TestMessages.Frameworks(
                dependsOn("org.junit.platform:junit-platform-commons"),
                dependsOn("junit:junit") && !dependsOn("org.junit.vintage:junit-vintage-engine") && !passesOverJUnit4(),
                list("groups"),
                list("excludedGroups"),
                text("surefire.properties.configurationParameters"),
                true);
    }

    /** Up to 3.5, Surefire adds the engine for JUnit 4 only where it also has to add Jupiter's. */
    private boolean passesOverJUnit4() {
        return Boolean.parseBoolean(text("own-jupiter"))
                && text("version").matches("(2\\.22|3\\.[0-5])\\..*")
                && !text("plugin-libraries").matches("(?s).*(vintage|surefire-junit4).*");
    }

    @Override
    public boolean usesTestNg() {
        return dependsOn("org.testng:testng");
    }

    @Override
    public BiPredicate<String, TestMessages.TestMethod> testFilter() throws IOException {
        TestPatterns patterns = patterns();
        return (className, test) -> patterns.includesMethod(className, test.method());
    }

    @Override
    public String wayToLeaveOutModule() {
        return "'subject' or 'maven-options'";
    }

    private TestPatterns patterns() throws IOException {
        if (!text("surefire.test").isBlank()) {
            return new TestPatterns(list("test"), List.of());
        }
        return new TestPatterns(patterns("includes"), patterns("excludes"));
    }

    @Override
    public List<String> testClassNames() throws IOException {
        if (Stream.of("skip", "skipTests", "skipExec").anyMatch(key -> Boolean.parseBoolean(text("surefire." + key)))
                || !Files.isDirectory(testClasses())) {
            return List.of();
        }
        try (ClassFiles files = ClassFiles.open(testClasses())) {
            return files.entries().stream()
                    .map(ClassFiles.Entry::className)
                    .filter(patterns()::includesClass)
                    .toList();
        }
    }

    private Path classes() {
        return path(text("classes"));
    }

    private Path testClasses() {
        return path(text("surefire.testClassesDirectory"));
    }

    private List<String> patterns(String parameter) throws IOException {
        List<String> patterns = new ArrayList<>(list(parameter));
        Path file = path(text("surefire." + parameter + "File"));
        if (Files.isRegularFile(file)) {
            Files.readAllLines(file).stream()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .forEach(patterns::add);
        }
        return patterns;
    }

    private List<String> list(String parameter) {
        return Stream.of(text("surefire." + parameter).split("[\n,]"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private Map<String, String> map(String key) {
        return facts.stringPropertyNames().stream()
                .filter(name -> name.startsWith(key + "."))
                .collect(Collectors.toMap(name -> name.substring(key.length() + 1), this::text));
    }

    private Path path(String written) {
        return Path.of(text("base")).resolve(written).normalize();
    }

    private String text(String key) {
        return facts.getProperty(key, "");
    }

    private static String forFirstFork(String text) {
        return text.replace("${surefire.forkNumber}", "1");
    }
}
