package dev.assay.experiment;

/** Ends a check as void: it could not be run in a way that proves anything. */
public final class Inconclusive extends RuntimeException {
    private final String remedy;

    /**
     * Says why, and what to do about it.
     *
     * @param reason one line on what went wrong
     * @param remedy what the user should change
     */
    public Inconclusive(String reason, String remedy) {
        super(reason);
        this.remedy = remedy;
    }

    public Doubt doubt() {
        return new Doubt(String.valueOf(getMessage()), remedy);
    }
}
