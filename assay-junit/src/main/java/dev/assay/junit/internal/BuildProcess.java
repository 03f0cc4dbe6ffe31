package dev.assay.junit.internal;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** The process that a run of tests belongs to: Maven if it forked this JVM, else this JVM. Gradle has a {@link GradleTask}. */
record BuildProcess(long pid, Instant started) {
    static BuildProcess current() {
        ProcessHandle self = ProcessHandle.current();
        ProcessHandle owner = Stream.iterate(
                        self.parent(), Optional::isPresent, process -> process.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .limit(System.getProperty("surefire.test.class.path") == null ? 0 : 2)
                .filter(BuildProcess::isOneMavenBuild)
                .findFirst()
                .orElse(self);
        return new BuildProcess(owner.pid(), owner.info().startInstant().orElse(Instant.EPOCH));
    }

    // A daemon outlives its builds, so it cannot stand for one.
    private static boolean isOneMavenBuild(ProcessHandle process) {
        String command = process.info().commandLine().orElse("");
        return command.contains("plexus.classworlds") && !command.contains("mvnd");
    }
}
