package dev.assay.internal.fuzzing;

import dev.assay.experiment.Finding;
import dev.assay.internal.text.Text;
import java.util.List;

/**
 * An input on which the target went wrong.
 *
 * @param identity the cause; inputs with the same kind and identity are one finding
 * @param headline such as "NumberFormatException at Lexer.java:88"
 * @param trace the message and the top of the stack
 * @param values what the target made from the input, as people would write it, unless it takes plain bytes
 */
@SuppressWarnings("ArrayRecordComponent") // Crashes are compared by cause, never by input.
public record Crash(
        Kind kind, String identity, String headline, String trace, byte[] input, List<String> values, Origin origin) {
    /** The status after SIGKILL, which comes from outside, and so says nothing of the input. */
    public static final int KILLED = 128 + 9;

    public enum Kind {
        EXCEPTION,
        ASSERTION,
        STACK_OVERFLOW,
        OUT_OF_MEMORY,
        HANG,
        EXIT,
        SANITIZER
    }

    public enum Origin {
        INPUT,
        /** The input is what the target's repair hook gave. */
        REPAIRED_INPUT,
        /** The input was ended before it had reached the hang limit, so it may only be slow. */
        INPUT_CUT_SHORT,
        /** No input is to blame, or none is known: a tear-down failed, or a process left nothing behind. */
        NO_INPUT
    }

    public static Crash of(Kind kind, String identity, String headline, String trace, byte[] input) {
        return new Crash(kind, identity, headline, trace, input, List.of(), Origin.INPUT);
    }

    /** A hang of which no stack trace says more. */
    public static Crash hang(String trace, byte[] input) {
        return of(Kind.HANG, "the target", "a hang in the target", trace, input);
    }

    public Crash withInput(byte[] other) {
        return new Crash(kind, identity, headline, trace, other, List.of(), origin);
    }

    public Crash withValues(List<String> made) {
        return new Crash(kind, identity, headline, trace, input, List.copyOf(made), origin);
    }

    public Crash from(Origin other) {
        return new Crash(kind, identity, headline, trace, input, values, other);
    }

    /** Where a hang is seen to spin varies from look to look, so any two count as the same. */
    public boolean isSameFailure(Crash other) {
        return kind == other.kind && (kind == Kind.HANG || identity.equals(other.identity));
    }

    public String id() {
        return finding(headline).id();
    }

    Finding finding(String message) {
        return Finding.of(Text.word(kind), identity, message);
    }
}
