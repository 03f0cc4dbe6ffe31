package dev.assay.internal.classpath;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.gate.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Jars that travel inside Assay and are loaded only by a worker, so they never meet the user's own versions. */
public final class Bundled {
    private Bundled() {}

    /** What a target that takes a {@code FuzzedDataProvider} needs to compile. */
    public static List<Path> jazzerApi(Context context) throws IOException {
        return List.of(unpack("jazzer-api.jar", context.scratch("jazzer")));
    }

    public static List<Path> jazzer(Context context) throws IOException {
        Path folder = context.scratch("jazzer");
        return List.of(unpack("jazzer.jar", folder), unpack("jazzer-api.jar", folder));
    }

    private static Path unpack(String name, Path folder) throws IOException {
        try (InputStream jar =
                requireNonNull(Bundled.class.getResourceAsStream("/dev/assay/internal/jazzer/" + name), name)) {
            Files.copy(jar, folder.resolve(name));
        }
        return folder.resolve(name);
    }
}
