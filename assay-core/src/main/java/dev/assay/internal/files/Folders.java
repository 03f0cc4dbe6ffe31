package dev.assay.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.text.Hashes;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Whole-file and whole-folder operations. */
public final class Folders {
    private Folders() {}

    /** Replaces a file in one step, so that neither a reader nor a crash sees half of it. */
    public static void writeAtomically(Path file, byte[] content) throws IOException {
        Path folder =
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        Path partial = folder.resolve(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
        Files.write(partial, content);
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void writeAtomically(Path file, String content) throws IOException {
        writeAtomically(file, content.getBytes(UTF_8));
    }

    /** Every regular file at or below the path, through links and in a stable order; none if it does not exist. */
    public static List<Path> files(Path root) throws IOException {
        if (!Files.exists(root)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Copies the files that the second folder lacks. Links are left out, since they may lead anywhere. */
    public static void copyMissing(Path from, Path to) throws IOException {
        if (!Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (DirectoryStream<Path> children = Files.newDirectoryStream(from)) {
            for (Path child : children) {
                Path copy = to.resolve(from.relativize(child));
                if (!Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS)) {
                    copyMissing(child, copy);
                } else if (!Files.exists(copy)) {
                    Files.createDirectories(to);
                    Files.copy(child, copy);
                }
            }
        }
    }

    /** Deletes a file or a folder with all that it holds, without following links. */
    public static void delete(Path root) throws IOException {
        if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
            root.toFile().setWritable(true);
            try (DirectoryStream<Path> children = Files.newDirectoryStream(root)) {
                for (Path child : children) {
                    delete(child);
                }
            }
        }
        Files.deleteIfExists(root);
    }

    /** A file name that any file system accepts. Names that differ get file names that differ. */
    public static String safeName(String name) {
        String safe = name.replaceAll("^[.-]|\\.$|[^A-Za-z0-9._-]", "_");
        return safe.equals(name) && safe.length() <= 100
                ? safe
                : safe.substring(0, Math.min(safe.length(), 90)) + "-" + Hashes.hex(name, 8);
    }

    /** A path as it is shown to a user in the given directory: relative if it lies below it, with forward slashes. */
    public static String shown(Path path, Path directory) {
        Path full = directory.resolve(path).normalize();
        String shown = (full.startsWith(directory) ? directory.relativize(full) : full).toString();
        return shown.isEmpty() ? "." : shown.replace(File.separatorChar, '/');
    }
}
