package dev.assay.experiment;

import dev.assay.internal.text.Hashes;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something wrong with the subject. */
public final class Finding {
    private final String id;
    private final String kind;
    private final String message;
    private final Map<String, String> details;
    private final byte @Nullable [] input;
    private final @Nullable Throwable cause;

    private Finding(
            String id,
            String kind,
            String message,
            Map<String, String> details,
            byte @Nullable [] input,
            @Nullable Throwable cause) {
        this.id = id;
        this.kind = kind;
        this.message = message;
        this.details = details;
        this.input = input;
        this.cause = cause;
    }

    /**
     * A finding, whose id comes from its kind and identity.
     *
     * @param kind a word such as {@code exception} or {@code timeout}
     * @param identity what tells this finding from others of its kind, and stays the same from run to run
     * @param message one line for the user
     */
    public static Finding of(String kind, String identity, String message) {
        return new Finding(Hashes.hex(kind + "\n" + identity, 8), kind, message, Map.of(), null, null);
    }

    /** Adds labelled text, shown below the message. Blank text is left out. */
    public Finding detail(String label, String text) {
        if (text.isBlank()) {
            return this;
        }
        Map<String, String> more = new LinkedHashMap<>(details);
        more.put(label, text);
        return new Finding(id, kind, message, Collections.unmodifiableMap(more), input, cause);
    }

    /** The bytes that repeat the finding. They are saved in the run folder. */
    public Finding input(byte[] bytes) {
        return new Finding(id, kind, message, details, bytes.clone(), cause);
    }

    /** What becomes the cause of the JUnit failure, so that an IDE can show its diff. */
    public Finding causedBy(Throwable thrown) {
        return new Finding(id, kind, message, details, input, thrown);
    }

    public String id() {
        return id;
    }

    public String kind() {
        return kind;
    }

    public String message() {
        return message;
    }

    public Map<String, String> details() {
        return details;
    }

    public Optional<byte[]> savedInput() {
        return Optional.ofNullable(input).map(byte[]::clone);
    }

    public Optional<Throwable> cause() {
        return Optional.ofNullable(cause);
    }

    @Override
    public String toString() {
        return kind + ": " + message;
    }
}
