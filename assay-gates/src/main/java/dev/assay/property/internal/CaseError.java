package dev.assay.property.internal;

import dev.assay.internal.choice.Discard;
import dev.assay.internal.classpath.Assumptions;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a case threw, and where in the user's code. */
record CaseError(Throwable error, List<StackTraceElement> frames) {
    private static final int FRAMES_SHOWN = 6;
    private static final int MAX_CAUSES = 16;

    /** Assertion libraries lay a message out on several lines. A line break in a quoted value is part of the value. */
    private static final Pattern VALUE_OR_LINE_BREAK = Pattern.compile("(\"[^\"]*\"|<[^<>]*>)|(?: *\\r?\\n)+ *");

    static CaseError of(Throwable error) {
        List<StackTraceElement> frames = Arrays.stream(error.getStackTrace())
                .dropWhile(frame -> !isUsers(frame) && !isRunner(frame))
                .takeWhile(frame -> !isRunner(frame))
                .filter(CaseError::isUsers)
                .toList();
        return new CaseError(error, frames);
    }

    /** Runs the body, and gives what it threw. A failed JUnit assumption is a discard too. */
    static Optional<CaseError> by(PropertyDefinition definition, CaseArguments values) {
        try {
            definition.body().test(values);
            return Optional.empty();
        } catch (Discard discard) {
            throw discard;
        } catch (Throwable error) {
            if (Assumptions.isFailure(error)) {
                throw new Discard("an assumption did not hold");
            }
            return Optional.of(of(error));
        }
    }

    PropertyFailure.Kind kind() {
        return error instanceof AssertionError ? PropertyFailure.Kind.ASSERTION : PropertyFailure.Kind.EXCEPTION;
    }

    /** The same type, from the same line, under the same line of the test. */
    boolean isSameAs(CaseError other) {
        if (error.getClass() != other.error.getClass()) {
            return false;
        }
        // The JIT drops the trace of an exception that is thrown often.
        if (isAnywhere() || other.isAnywhere()) {
            return true;
        }
        if (frames.isEmpty() || other.frames.isEmpty()) {
            return frames.equals(other.frames);
        }
        return frames.get(0).equals(other.frames.get(0))
                && frames.get(frames.size() - 1).equals(other.frames.get(other.frames.size() - 1));
    }

    /** Lambdas are renumbered when a test is added, so their numbers are left out. */
    String identity() {
        String place = isAnywhere() || frames.isEmpty()
                ? ""
                : frames.get(0).getClassName() + "."
                        + frames.get(0).getMethodName().replaceFirst("\\$\\d+$", "") + ":"
                        + frames.get(0).getLineNumber();
        return error.getClass().getName() + " " + place;
    }

    String id() {
        return new PropertyFailure(kind(), identity(), "", Map.of(), null)
                .finding()
                .id();
    }

    /** An assertion speaks for itself, and an exception is named with its place. */
    String headline() {
        String message = VALUE_OR_LINE_BREAK
                .matcher(Text.shortened(String.valueOf(error.getMessage()).strip(), 2_000))
                .replaceAll(found -> found.group(1) == null ? " " : "$1");
        String place = frames.isEmpty() || isAnywhere()
                ? ""
                : " at " + frames.get(0).getFileName() + ":" + frames.get(0).getLineNumber();
        return error instanceof AssertionError && error.getMessage() != null && !message.isEmpty()
                ? Text.shortened(message, 160)
                : error.getClass().getSimpleName() + place;
    }

    String trace() {
        return Stream.concat(
                        Stream.of(Text.shortened(error.toString().strip(), 2_000)),
                        frames.stream().limit(FRAMES_SHOWN).map(CaseError::line))
                .collect(Collectors.joining("\n"));
    }

    /**
     * Whether the test compared something and objected, however that arrived. A subject that merely throws says nothing
     * about the test, and nor does an assertion that only a mutant leads to.
     */
    boolean isTestsAssertion(Predicate<String> isSubject, Predicate<StackTraceElement> isDeadAssertion) {
        List<CaseError> chain = Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .map(CaseError::of)
                .toList();
        if (chain.stream()
                .anyMatch(link -> link.error instanceof VirtualMachineError
                        || (link.error instanceof AssertionError
                                && link.frames.stream().anyMatch(isDeadAssertion)))) {
            return false;
        }
        return chain.stream()
                .anyMatch(link -> link.isGroup()
                        ? Arrays.stream(link.error.getSuppressed())
                                .anyMatch(part -> of(part).isTestsAssertion(isSubject, isDeadAssertion))
                        : link.error instanceof AssertionError
                                && (link.frames.isEmpty()
                                        || !isSubject.test(link.frames.get(0).getClassName())));
    }

    /** What {@code assertAll} throws, whatever its parts threw. */
    private boolean isGroup() {
        return error.getClass().getSimpleName().contains("Multiple") && error.getSuppressed().length > 0;
    }

    static String line(StackTraceElement frame) {
        return "  at " + frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                + frame.getLineNumber() + ")";
    }

    private boolean isAnywhere() {
        return error instanceof VirtualMachineError || error.getStackTrace().length == 0;
    }

    private static boolean isRunner(StackTraceElement frame) {
        return frame.getClassName().equals(CaseError.class.getName());
    }

    private static boolean isUsers(StackTraceElement frame) {
        // What reflection generates is in no module, so the class name counts too.
        return Stream.of(String.valueOf(frame.getModuleName()), frame.getClassName())
                        .noneMatch(name -> name.startsWith("java.") || name.startsWith("jdk."))
                && !SubjectClasses.isTooling(frame.getClassName());
    }
}
