package dev.assay;

import dev.assay.internal.settings.CommandLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program to run: a script for the shell, or a list of words that is run directly. */
public final class Command {
    private final CommandLine line;

    private Command(CommandLine line) {
        this.line = line;
    }

    /** A script for {@code sh}, or for {@code cmd} on Windows. Assay passes it on unchanged. */
    public static Command shell(String script) {
        return new Command(CommandLine.shell(script));
    }

    /** A program and its arguments, in which <code>${NAME}</code> and <code>${NAME:-default}</code> are expanded. */
    public static Command of(String... words) {
        return of(List.of(words));
    }

    /** The same as {@link #of(String...)}. */
    public static Command of(List<String> words) {
        return new Command(CommandLine.of(words));
    }

    CommandLine line() {
        return line;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Command command && line.equals(command.line);
    }

    @Override
    public int hashCode() {
        return line.hashCode();
    }

    @Override
    public String toString() {
        return line.toString();
    }
}
