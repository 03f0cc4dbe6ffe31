package dev.assay.mutation.internal.jvm.project;

import dev.assay.mutation.internal.jvm.worker.TestMessages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** A module of a project, and how its build tool would run its tests. */
public interface TestedModule {
    String name();

    /** Where its main classes are, with a folder for each compiler. */
    List<Path> classFolders();

    /** Without those in the build's own folder, which hold generated code. */
    List<Path> sourceRoots();

    /** The classes of the project's other modules are on it as folders. */
    List<Path> classPath();

    Path workingDirectory();

    /** The program that runs the tests, if it is not Assay's own. */
    Optional<Path> java();

    List<String> jvmOptions() throws IOException;

    /** On top of the check's. */
    Map<String, String> environment();

    TestMessages.Frameworks frameworks();

    boolean usesTestNg();

    /** The names of the classes that may hold tests. There are none if the project skips them. */
    List<String> testClassNames() throws IOException;

    /** Whether to run a method that was found in the class of this name. */
    BiPredicate<String, TestMessages.TestMethod> testFilter() throws IOException;

    /** To follow "leave it out with". */
    String wayToLeaveOutModule();
}
