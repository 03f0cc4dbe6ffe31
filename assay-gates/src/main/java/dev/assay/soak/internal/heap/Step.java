package dev.assay.soak.internal.heap;

/**
 * One reference on the way from a root to an object.
 *
 * @param starts whether a path can start here, since what leads to it would tell a reader nothing
 */
record Step(String text, boolean starts) {
    static final Step ELEMENT = new Step("[]", false);
    static final Step CLASS = new Step("its class", false);
    static final Step LOADER = new Step("its class loader", false);
    static final Step SOFT = new Step("a soft reference", false);
    static final Step CONSTANTS = new Step("the constants of a class", true);

    private static final Step TEST = new Step("the test", true);

    static Step ofRoot(Hprof.RootKind kind) {
        return new Step(
                switch (kind) {
                    case THREAD -> "a live thread";
                    case GLOBAL -> "the JVM";
                    case LOCAL -> "a local variable";
                },
                true);
    }

    static Step ofStatic(String owner, String field) {
        return field.equals("<resolved_references>") ? CONSTANTS : new Step("static " + owner + "." + field, true);
    }

    static Step ofField(String owner, String field) {
        return owner.startsWith("dev.assay.") || owner.startsWith("org.junit.")
                ? TEST
                : new Step(owner + "." + field, false);
    }
}
