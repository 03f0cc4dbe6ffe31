package dev.assay.internal.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.classpath.ClassFiles;
import dev.assay.internal.classpath.ClassPath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.objectweb.asm.ClassReader;

/** Finds the subject's class files, so that a class which was never loaded still counts against the coverage. */
public record SubjectFiles(Predicate<String> isSubject, BiConsumer<String, byte[]> found) {
    /** The outermost file in a location such as {@code jar:nested:/app.jar/!BOOT-INF/classes/!/}. */
    private static final Pattern OUTERMOST = Pattern.compile("(?:file|nested):(/[^!]*)");

    /** Reads this JVM's class path, wherever else the loaded classes came from, and the jars inside those jars. */
    public void readAround(List<Class<?>> loaded) {
        Set<Path> places = new LinkedHashSet<>(ClassPath.ofThisProcess());
        loaded.stream()
                .map(type -> type.getProtectionDomain().getCodeSource())
                .filter(source -> source != null && source.getLocation() != null)
                .map(source -> OUTERMOST.matcher(source.getLocation().toString()))
                .filter(Matcher::find)
                .forEach(file ->
                        places.add(Path.of(URLDecoder.decode(file.group(1).replace("+", "%2B"), UTF_8))));
        places.forEach(this::read);
    }

    public void read(Path place) {
        try (ClassFiles files = ClassFiles.open(place)) {
            boolean isJar = !Files.isDirectory(place);
            for (String path : files.paths()) {
                if (isJar && path.endsWith(".jar")) {
                    readNested(files.read(path));
                } else if (isJar ? mayBeSubject(path) : isSubjectFile(path)) {
                    offer(files.read(path));
                }
            }
        } catch (IOException | IllegalArgumentException unreadable) {
            // The JVM passes over such an entry too.
        }
    }

    private void readNested(byte[] jar) throws IOException {
        try (ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(jar))) {
            for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                if (isSubjectFile(entry.getName())) {
                    offer(entries.readAllBytes());
                }
            }
        }
    }

    /** A fat jar keeps its classes below a folder such as BOOT-INF/classes. */
    private boolean mayBeSubject(String path) {
        int slash = path.indexOf('/');
        return isSubjectFile(path) || (slash >= 0 && mayBeSubject(path.substring(slash + 1)));
    }

    private boolean isSubjectFile(String path) {
        return path.endsWith(".class") && isSubject.test(path.replace('/', '.'));
    }

    private void offer(byte[] bytes) {
        String name = new ClassReader(bytes).getClassName().replace('/', '.');
        if (isSubject.test(name)) {
            found.accept(name, bytes);
        }
    }
}
