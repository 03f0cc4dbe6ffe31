package sample;

/** A user's test. It cannot be in Assay's own packages, which are never read. */
public final class AnonymousClasses {
    private AnonymousClasses() {}

    public static Runnable asserting(int value) {
        return new Runnable() {
            @Override
            public void run() {
                assert value > 0;
            }
        };
    }

    public static Runnable idle() {
        return new Runnable() {
            @Override
            public void run() {}
        };
    }
}
