package dev.assay.soak.internal.trend;

import java.util.regex.Pattern;

/**
 * One level that is followed over a run.
 *
 * @param name of the class or the gauge, and otherwise empty
 */
public record Metric(MetricKind kind, String name) {
    private static final Pattern OF_THE_JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\..*|[a-z]+(\\[])+");

    /** Fewer than these may be a pool or a table that is still finding its size. */
    public static final double FEW = 8;

    /** A JVM makes this many strings, method handles and the like for itself, as it links and compiles code. */
    private static final double JVM_OWN = 200;

    /** And their text takes about this many bytes. */
    private static final double JVM_OWN_TEXT = 4096;

    public static Metric of(MetricKind kind) {
        return new Metric(kind, "");
    }

    public MetricValue at(long value) {
        return new MetricValue(kind, name, value);
    }

    /** The number of objects of this class. */
    public Metric objects() {
        return new Metric(MetricKind.OBJECTS, name);
    }

    public boolean isJdkClass() {
        return kind.isByClass() && isJdkName(name);
    }

    /** Whether a class, or a member that is written after its class, is the JDK's. */
    public static boolean isJdkName(String name) {
        return OF_THE_JDK.matcher(name).matches();
    }

    /** Totals are not, nor the bytes of a class whose objects are all of one size: their parts say more. */
    boolean isJudgedByTrend() {
        return kind == MetricKind.BYTES
                ? name.endsWith("[]")
                : kind != MetricKind.HEAP && kind != MetricKind.RESIDENT_MEMORY;
    }

    /** The least growth over this many cycles that counts, however quiet the metric is. */
    double leastGrowth(long cycles) {
        double half = cycles / 2.0;
        if (kind.isInBytes()) {
            return Math.max(256, half);
        }
        if (kind == MetricKind.UNCLOSED) {
            return Math.max(FEW, cycles / 10.0);
        }
        return isJdkClass() ? Math.max(2 * FEW, Math.min(JVM_OWN, half)) : Math.max(2, Math.min(FEW, half));
    }

    /** The same for growth that comes in a few steps, as the text of a JVM's own strings does. */
    double leastStep(long cycles) {
        return Math.max(leastGrowth(cycles), name.equals("byte[]") ? JVM_OWN_TEXT : 0);
    }

    @Override
    public String toString() {
        if (kind == MetricKind.GAUGE) {
            return "the gauge '" + name + "'";
        }
        return kind.isByClass() ? name : kind.label();
    }
}
