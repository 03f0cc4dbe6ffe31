package dev.assay.allocation.internal;

import dev.assay.allocation.Allocation;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedFrame;

/**
 * Where objects of one class are made.
 *
 * @param place the line, and if that is in the JDK, the line outside it that led there
 * @param thread empty for the calling thread
 */
record Site(String type, String place, String thread) {
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\..*");
    private static final Pattern LAMBDA_SUFFIX = Pattern.compile("(?<=\\$\\$Lambda)[^;]*");

    /** From a class name as the JVM writes it, and a stack whose innermost frame is first. */
    static Site of(String className, List<RecordedFrame> stack, String thread) {
        List<RecordedFrame> frames = stack.stream()
                .filter(frame -> !frame.getMethod().isHidden())
                .takeWhile(frame -> !isHarness(classOf(frame)))
                .toList();
        String place = frames.isEmpty() ? "no line of Java" : line(frames.get(0));
        String caller = frames.stream()
                .filter(frame -> !JDK.matcher(classOf(frame)).matches())
                .findFirst()
                .filter(frame -> !frame.equals(frames.get(0)))
                .map(frame -> " from " + line(frame))
                .orElse("");
        // The threads of a pool are one site, or which of them took a task would make calls differ.
        return new Site(typeName(className), place + caller, thread.replaceFirst("\\d+$", "*"));
    }

    static boolean isHarness(String className) {
        return className.startsWith(Allocation.class.getPackageName() + ".");
    }

    String describe() {
        return type + " at " + place + (thread.isEmpty() ? "" : " on thread " + thread);
    }

    private static String typeName(String name) {
        if (!name.startsWith("[")) {
            return LAMBDA_SUFFIX.matcher(name).replaceFirst("");
        }
        String element = name.substring(1);
        if (element.startsWith("L")) {
            return typeName(element.substring(1, element.length() - 1)) + "[]";
        }
        return (element.startsWith("[")
                        ? typeName(element)
                        : ClassDesc.ofDescriptor(element).displayName()) + "[]";
    }

    // A recording has no file names, so this goes by the outermost class.
    private static String line(RecordedFrame frame) {
        String type = classOf(frame);
        String file = type.substring(type.lastIndexOf('.') + 1).replaceFirst("(?<=.)\\$.*", "") + ".java";
        return type + "." + frame.getMethod().getName() + "(" + file
                + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "") + ")";
    }

    private static String classOf(RecordedFrame frame) {
        return frame.getMethod().getType().getName();
    }
}
