package dev.assay.internal.classpath;

import dev.assay.internal.gate.CallingTest;
import dev.assay.internal.gate.CheckContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/**
 * Which classes are under test, and so where a fault may be planted.
 *
 * @param named the packages and classes that the user gave, which replace all guessing
 * @param entry the test or the target class, which is never the subject
 * @param testOutput where the calling test's classes are, if there is one
 */
public record SubjectClasses(List<String> named, String entry, List<Path> testOutput, List<Path> classPath) {
    /** Kotlin's own libraries, which are to it what the JDK is to Java. */
    private static final Pattern KOTLIN = Pattern.compile("kotlin\\.(?!test\\.)|kotlinx\\.coroutines\\.");

    private static final Pattern OTHER_TESTS =
            Pattern.compile(".*/classes/\\w+/(test|testFixtures|\\w+Test)|.*-(test-fixtures|tests)\\.jar");

    /** Test tooling: a fault there says nothing about the check. */
    public static final List<String> TOOLING = List.of(
            "dev.assay.",
            "org.junit.",
            "junit.",
            "org.opentest4j.",
            "org.apiguardian.",
            "org.assertj.",
            "org.hamcrest.",
            "com.google.common.truth.",
            "com.google.common.testing.",
            "org.testng.",
            "kotlin.",
            "kotlinx.coroutines.",
            "io.kotest.",
            "io.mockk.",
            "assertk.",
            "strikt.",
            "org.awaitility.",
            "org.mockito.",
            "net.bytebuddy.",
            "org.objenesis.",
            "org.jacoco.",
            "org.apache.maven.surefire.",
            "com.code_intelligence.");

    /** Best first. Faults go in the best rank that the check runs. */
    public enum Rank {
        OWN,
        LIBRARY
    }

    /** The subject of a check. With a target class, it is all else on the class path. */
    public static SubjectClasses of(CheckContext context, List<Path> classPath, Optional<String> targetClass)
            throws IOException {
        Optional<CallingTest> caller = context.caller();
        String entry = targetClass.or(() -> caller.map(CallingTest::testClass)).orElse("");
        List<Path> testOutput = new ArrayList<>();
        List<Path> real = new ArrayList<>();
        String testFile = caller.map(test -> test.testClass().replace('.', '/') + ".class")
                .orElse("");
        for (Path root : classPath) {
            if (Files.exists(root)) {
                // Class loaders report real paths.
                real.add(root.toRealPath());
                if (!testFile.isEmpty() && Files.isRegularFile(root.resolve(testFile))) {
                    testOutput.add(root.toRealPath());
                }
            }
        }
        return new SubjectClasses(
                context.settings().list(JavaKeys.SUBJECT), entry, withGradlesOthers(testOutput, real), real);
    }

    /** Gradle compiles the tests of each language to {@code classes/LANGUAGE/SOURCE_SET}, and tests may use those of other sets. */
    static List<Path> withGradlesOthers(List<Path> testOutput, List<Path> classPath) {
        Predicate<Path> isBeside = root -> testOutput.stream().anyMatch(tests -> {
            Path classes = tests.resolve("../..").normalize();
            return classes.endsWith("classes") && root.startsWith(classes) && root.endsWith(tests.getFileName());
        });
        Predicate<Path> isOfOtherTests = root -> OTHER_TESTS
                .matcher(root.toString().replace(File.separatorChar, '/'))
                .matches();
        return classPath.stream()
                .filter(root -> testOutput.contains(root)
                        || isBeside.test(root)
                        || (!testOutput.isEmpty() && isOfOtherTests.test(root)))
                .toList();
    }

    /** How good a place for a fault a class is, given the folder or jar that it came from. Nothing if it is none. */
    public Optional<Rank> rankOf(String className, Path source) {
        if (!named.isEmpty()) {
            boolean isMeant = named.stream().anyMatch(name -> takesIn(name, className, source));
            return isMeant && !className.equals(entry) ? Optional.of(Rank.OWN) : Optional.empty();
        }
        if (isInEntry(className)
                || isTooling(className)
                || testOutput.contains(source)
                || !classPath.contains(source)) {
            return Optional.empty();
        }
        return Optional.of(isOwn(source) ? Rank.OWN : Rank.LIBRARY);
    }

    /** Whether this build made the folder or jar. Gradle gives a test the other projects of its build as jars. */
    public static boolean isOwn(Path source) {
        return Files.isDirectory(source) || source.resolve("..").normalize().endsWith("build/libs");
    }

    public boolean isNamed(String className) {
        // A service's agent asks this of every class that loads, mostly before the JIT has started.
        for (String name : named) {
            if (isWithin(className, name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a class is in the same top-level class as the test or the target. */
    public boolean isInEntry(String className) {
        int nested = entry.indexOf('$');
        return isWithin(className, nested < 0 ? entry : entry.substring(0, nested));
    }

    /** Whether a class is part of Assay, a test framework or an assertion library. */
    public static boolean isTooling(String className) {
        return TOOLING.stream().anyMatch(className::startsWith);
    }

    /** Whether it is tooling that any Kotlin code calls, so that a call of it asserts nothing. */
    public static boolean isKotlinRuntime(String className) {
        return KOTLIN.matcher(className).lookingAt();
    }

    /** Whether a class that this JVM has loaded, such as one on a stack trace, is under test. */
    public boolean includes(String className) {
        try {
            return ClassPath.sourceOf(Class.forName(
                            className, false, Thread.currentThread().getContextClassLoader()))
                    .flatMap(source -> rankOf(className, source))
                    .isPresent();
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }

    /** Tests share their subject's package, so that leaves out their code, unless there is no other code in it. */
    private boolean takesIn(String name, String className, Path source) {
        if (!isWithin(className, name) || (isInEntry(className) && !isInEntry(name))) {
            return false;
        }
        return !testOutput.contains(source)
                || classPath.stream()
                        .filter(root -> !testOutput.contains(root))
                        .noneMatch(root -> hasFolder(root, name.replace('.', '/')));
    }

    private static boolean hasFolder(Path root, String folder) {
        if (Files.isDirectory(root)) {
            return Files.isDirectory(root.resolve(folder));
        }
        try (ZipFile jar = new ZipFile(root.toFile())) {
            return jar.getEntry(folder + "/") != null;
        } catch (IOException noJar) {
            return false;
        }
    }

    /** Whether a class is the named one, or lies in that class or package. */
    public static boolean isWithin(String className, String name) {
        return className.startsWith(name)
                && (className.length() == name.length() || ".$".indexOf(className.charAt(name.length())) >= 0);
    }
}
