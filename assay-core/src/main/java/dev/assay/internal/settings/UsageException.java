package dev.assay.internal.settings;

/** A mistake in a config, a flag or a Java builder. The message names the place and the cause. */
public final class UsageException extends IllegalArgumentException {
    public UsageException(String message) {
        super(message);
    }

    public UsageException(String place, String cause) {
        super(place.isEmpty() ? cause : place + ": " + cause);
    }
}
