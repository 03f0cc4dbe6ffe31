package dev.assay;

import dev.assay.internal.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A program to run: a script for the shell, or a list of words that is run directly. */
public final class Command {
    private final boolean shell;
    private final List<String> words;

    private Command(boolean shell, List<String> words) {
        if (words.isEmpty() || words.get(0).isBlank()) {
            throw new IllegalArgumentException("the command is empty");
        }
        this.shell = shell;
        this.words = List.copyOf(words);
    }

    /** A script for {@code sh}, or for {@code cmd} on Windows. Assay passes it on unchanged. */
    public static Command shell(String script) {
        return new Command(true, List.of(script));
    }

    /** A program and its arguments, in which <code>${NAME}</code> and <code>${NAME:-default}</code> are expanded. */
    public static Command of(String... words) {
        return of(List.of(words));
    }

    /** The same as {@link #of(String...)}. */
    public static Command of(List<String> words) {
        return new Command(false, words);
    }

    public boolean isShell() {
        return shell;
    }

    /** The program and its arguments, or the script alone. */
    public List<String> words() {
        return words;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Command command && shell == command.shell && words.equals(command.words);
    }

    @Override
    public int hashCode() {
        return Objects.hash(shell, words);
    }

    @Override
    public String toString() {
        return shell
                ? words.get(0).strip()
                : words.stream().map(Text::shellWord).collect(Collectors.joining(" "));
    }
}
