package compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes an image and its listing under a lock, so that two builds never leave half of each one's pair. */
final class Publisher {
    private Publisher() {}

    /** Returns false, with nothing written, if another build has the folder. */
    static boolean publish(Formula formula, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (FileChannel lock = FileChannel.open(folder.resolve(".lock"), CREATE, WRITE)) {
            if (lock.tryLock() == null) {
                return false;
            }
            replace(folder.resolve("formula.bin"), Image.of(formula));
            replace(folder.resolve("formula.lst"), (formula + "\n").getBytes(UTF_8));
            return true;
        }
    }

    private static void replace(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.move(Files.write(draft, content), file, ATOMIC_MOVE);
    }
}
