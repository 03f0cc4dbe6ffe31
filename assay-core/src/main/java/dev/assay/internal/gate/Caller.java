package dev.assay.internal.gate;

import java.nio.file.Path;
import java.util.List;

/**
 * The Java code that declared a check, as a worker JVM needs to know it.
 *
 * @param reentry the class that knows how to run that code again
 * @param address which test, and which of its checks, in that class's own terms
 * @param testClass the class that holds the test
 * @param touchesOutsideWorld whether it uses Spring or Testcontainers, where a mutant could write to a real database
 */
public record Caller(
        String reentry, String address, String testClass, List<Path> classPath, boolean touchesOutsideWorld) {}
