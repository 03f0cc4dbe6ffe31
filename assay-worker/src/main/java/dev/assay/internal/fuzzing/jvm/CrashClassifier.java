package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.fuzzing.Crash;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Names the cause of a crash from its stack, so that inputs with one cause become one finding. */
record CrashClassifier(Predicate<String> isSubject) {
    private static final int FRAMES_SHOWN = 6;
    private static final int MAX_CAUSES = 16;
    private static final int RECURSION = 8;

    /** The same for all crashes with one cause, and cheaper than the whole description. */
    String identity(Throwable thrown) {
        if (thrown instanceof InputHangWatchdog.Hung hang) {
            return ofHang(hang, new byte[0]).identity();
        }
        Throwable root = root(thrown);
        if (root instanceof StackOverflowError) {
            return recursing(root.getStackTrace());
        }
        // With no frame of the user's, it is a ready-made invariant, which its first words name.
        Optional<String> line = site(root.getStackTrace()).map(at -> at.getClassName() + ":" + at.getLineNumber());
        return root.getClass().getName() + " " + line.orElseGet(() -> firstWords(root));
    }

    Crash of(Throwable thrown, byte[] input) {
        if (thrown instanceof InputHangWatchdog.Hung hang) {
            return ofHang(hang, input);
        }
        Throwable root = root(thrown);
        Crash.Kind kind = kind(thrown, root);
        String what = root instanceof ExitInterceptor.ExitCalled
                ? "a call to System." + root.getMessage()
                : root.getClass().getSimpleName();
        String where = kind == Crash.Kind.STACK_OVERFLOW
                ? " in " + shortName(identity(thrown))
                : site(root.getStackTrace()).map(at -> " at " + place(at)).orElse(": " + firstWords(root));
        String messages = (thrown.equals(root) ? "" : describe(thrown) + "\ncaused by ") + describe(root);
        return Crash.of(kind, identity(thrown), what + where, messages + frames(root.getStackTrace()), input);
    }

    /** The innermost method of the user's that is in every look at the stack is the one that does not return. */
    private Crash ofHang(InputHangWatchdog.Hung hang, byte[] input) {
        StackTraceElement[] first = hang.looks.get(0);
        int shared = first.length;
        for (StackTraceElement[] look : hang.looks) {
            int same = 0;
            while (same < Math.min(shared, look.length)
                    && method(look[look.length - 1 - same]).equals(method(first[first.length - 1 - same]))) {
                same++;
            }
            shared = same;
        }
        StackTraceElement[] stuck = Arrays.copyOfRange(first, first.length - shared, first.length);
        String method = site(stuck).map(CrashClassifier::method).orElse("the target");
        String trace = "no answer in " + Formats.duration(hang.limit) + frames(stuck);
        Crash.Origin origin = hang.cutShort ? Crash.Origin.INPUT_CUT_SHORT : Crash.Origin.INPUT;
        return Crash.of(Crash.Kind.HANG, method, "a hang in " + shortName(method), trace, input)
                .from(origin);
    }

    static String method(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName();
    }

    static String shortName(String method) {
        return method.substring(method.lastIndexOf('.', Math.max(0, method.lastIndexOf('.') - 1)) + 1);
    }

    private static Crash.Kind kind(Throwable thrown, Throwable root) {
        if (root instanceof StackOverflowError) {
            return Crash.Kind.STACK_OVERFLOW;
        }
        if (root instanceof OutOfMemoryError) {
            return Crash.Kind.OUT_OF_MEMORY;
        }
        if (root instanceof ExitInterceptor.ExitCalled) {
            return Crash.Kind.EXIT;
        }
        Throwable own = thrown instanceof TargetRunner.ThreadEnded ? thrown.getCause() : thrown;
        return own instanceof AssertionError ? Crash.Kind.ASSERTION : Crash.Kind.EXCEPTION;
    }

    /** Any frame may be on top when a stack overflows, so the cycle is named by the first of its methods in order. */
    private String recursing(StackTraceElement[] stack) {
        Map<String, Long> counts =
                Arrays.stream(stack).collect(Collectors.groupingBy(CrashClassifier::method, Collectors.counting()));
        return Arrays.stream(stack)
                .filter(frame -> counts.getOrDefault(method(frame), 0L) >= RECURSION)
                .min(Comparator.comparing((StackTraceElement frame) -> !isUsers(frame))
                        .thenComparing(CrashClassifier::method))
                .map(CrashClassifier::method)
                .orElse("the target");
    }

    private Optional<StackTraceElement> site(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (isUsers(frame)) {
                return Optional.of(frame);
            }
            if (frame.getClassName().equals(TargetRunner.class.getName())) {
                break;
            }
        }
        return Optional.empty();
    }

    private boolean isUsers(StackTraceElement frame) {
        String name = frame.getClassName();
        return isSubject.test(name)
                || (frame.getModuleName() == null
                        && SubjectClasses.TOOLING.stream().noneMatch(name::startsWith));
    }

    private static String frames(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .dropWhile(frame -> frame.getClassName().startsWith("org.junit.")
                        || frame.getClassName().equals(ExitInterceptor.class.getName()))
                .takeWhile(frame -> !frame.getClassName().startsWith("dev.assay.fuzz.")
                        && !frame.getClassName().equals(TargetRunner.class.getName()))
                .limit(FRAMES_SHOWN)
                .map(frame -> "\nat " + method(frame) + "(" + place(frame) + ")")
                .collect(Collectors.joining());
    }

    private static String place(StackTraceElement frame) {
        return Objects.requireNonNullElse(frame.getFileName(), shortName(method(frame)))
                + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
    }

    private static String describe(Throwable thrown) {
        return thrown instanceof TargetRunner.ThreadEnded
                ? String.valueOf(thrown.getMessage())
                : Text.line(Text.shortened(thrown.toString(), 400));
    }

    private static String firstWords(Throwable thrown) {
        return Text.shortened(String.valueOf(thrown.getMessage()).split(":", 2)[0], 80);
    }

    private static Throwable root(Throwable thrown) {
        Throwable root = thrown;
        for (int depth = 0; depth < MAX_CAUSES && root.getCause() != null; depth++) {
            root = root.getCause();
        }
        return root;
    }
}
