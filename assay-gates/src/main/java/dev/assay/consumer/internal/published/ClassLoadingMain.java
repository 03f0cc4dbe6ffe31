package dev.assay.consumer.internal.published;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The main class of a JVM that loads classes from the given jars and no others. It uses nothing but the JDK. Its
 * arguments are three files: the jars and the classes, one a line, and the report to write.
 */
public final class ClassLoadingMain {
    private ClassLoadingMain() {}

    public static void main(String[] arguments) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String jar : Files.readAllLines(Path.of(arguments[0]))) {
            jars.add(Path.of(jar).toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        try (PrintStream report = new PrintStream(arguments[2], UTF_8)) {
            for (String name : Files.readAllLines(Path.of(arguments[1]))) {
                // The name goes first, so that a class that ends the JVM is known.
                report.print(name + "\t");
                report.flush();
                report.print(problemWith(name, loader).replaceAll("\\s+", " ") + "\n");
            }
        }
        // A static initialiser may have started threads.
        Runtime.getRuntime().halt(0);
    }

    private static String problemWith(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, true, loader);
            List.of(type.getMethods(), type.getConstructors(), type.getFields()).forEach(Objects::requireNonNull);
            return "";
        } catch (ClassNotFoundException | RuntimeException | Error thrown) {
            Throwable cause = thrown;
            while (cause instanceof LinkageError && cause.getCause() != null) {
                cause = cause.getCause();
            }
            return cause.toString();
        }
    }
}
