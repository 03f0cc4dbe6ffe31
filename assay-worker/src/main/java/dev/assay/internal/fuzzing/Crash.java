package dev.assay.internal.fuzzing;

import dev.assay.experiment.Finding;
import dev.assay.internal.text.Text;

/**
 * An input on which the target went wrong.
 *
 * @param identity the cause; inputs with the same kind and identity are one finding
 * @param headline such as "NumberFormatException at Lexer.java:88"
 * @param trace the message and the top of the stack
 * @param repaired whether the input went through the target's repair hook
 */
@SuppressWarnings("ArrayRecordComponent") // Crashes are compared by cause, never by input.
public record Crash(Kind kind, String identity, String headline, String trace, byte[] input, boolean repaired) {
    public enum Kind {
        EXCEPTION,
        ASSERTION,
        STACK_OVERFLOW,
        OUT_OF_MEMORY,
        HANG,
        EXIT,
        SANITIZER
    }

    public static Crash of(Kind kind, String identity, String headline, String trace, byte[] input) {
        return new Crash(kind, identity, headline, trace, input, false);
    }

    public Crash onRepaired(byte[] repairedInput) {
        return new Crash(kind, identity, headline, trace, repairedInput, true);
    }

    /** Where a hang is seen to spin varies from look to look, so any two count as the same. */
    public boolean isSameFailure(Crash other) {
        return kind == other.kind && (kind == Kind.HANG || identity.equals(other.identity));
    }

    public String id() {
        return finding(headline).id();
    }

    public Finding finding(String message) {
        return Finding.of(Text.word(kind), identity, message);
    }
}
