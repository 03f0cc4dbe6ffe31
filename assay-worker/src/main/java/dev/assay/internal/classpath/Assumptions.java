package dev.assay.internal.classpath;

/** JUnit's assumptions. They go by name, since neither version of JUnit need be on the class path. */
public final class Assumptions {
    private Assumptions() {}

    public static boolean isFailure(Throwable thrown) {
        String type = thrown.getClass().getName();
        return type.equals("org.opentest4j.TestAbortedException") || type.endsWith(".AssumptionViolatedException");
    }
}
