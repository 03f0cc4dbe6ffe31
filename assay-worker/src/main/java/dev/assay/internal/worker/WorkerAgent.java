package dev.assay.internal.worker;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Hands the JVM's instrumentation to a job. */
public final class WorkerAgent {
    private static final CompletableFuture<Instrumentation> GIVEN = new CompletableFuture<>();

    private WorkerAgent() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        GIVEN.complete(instrumentation);
    }

    static Instrumentation instrumentation() {
        if (!GIVEN.isDone()) {
            throw new IllegalStateException("this worker was started without its agent");
        }
        return GIVEN.join();
    }

    /** A jar that holds only a manifest, since the class is on the class path. */
    static Path writeJar(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", WorkerAgent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path jar = folder.resolve("agent.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }
}
