package dev.assay.mutation.internal.jvm;

import dev.assay.internal.text.Text;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** A source file, as far as it is needed to choose mutants of its classes and to show them. */
final class JavaSource {
    private static final Pattern TEXT_OR_COMMENT = Pattern.compile(
            "(?s)\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\"\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\n]|\\\\.){1,6}?'|/\\*.*?\\*/|//[^\n]*");
    private static final Pattern GENERATED = Pattern.compile("(?m)^@(\\w+\\.)*Generated\\b");
    private static final Pattern WARNING = Pattern.compile("(?is)generated.*do not (edit|modify)|@generated");

    private final String text;
    private final List<String> lines;
    /** With spaces in place of comments, and underscores in place of literal text. */
    private final List<String> code;

    private final boolean isKotlin;

    JavaSource(String text, boolean isKotlin) {
        this.isKotlin = isKotlin;
        this.text = Text.withoutByteOrderMark(text).replaceAll("\r\n?", "\n");
        this.lines = this.text.lines().toList();
        this.code = TEXT_OR_COMMENT
                .matcher(this.text)
                .replaceAll(
                        found -> found.group().replaceAll("[^\n]", found.group().startsWith("/") ? " " : "_"))
                .lines()
                .toList();
    }

    /** By the annotation on its class, which the compiler drops, or by a warning above its package. */
    boolean isGenerated() {
        String header = lines.subList(
                        0, (int) code.stream().takeWhile(String::isBlank).count())
                .toString();
        return GENERATED.matcher(text).find() || WARNING.matcher(header).find();
    }

    /** Code that belongs to such a line was written by an annotation processor, such as Lombok. */
    boolean isOnlyAnnotation(int number) {
        return !isKotlin && code(number).strip().matches("@[^;{]*");
    }

    /** Empty if there is no such line. */
    String line(int number) {
        return number >= 1 && number <= lines.size() ? lines.get(number - 1) : "";
    }

    String code(int number) {
        return number >= 1 && number <= code.size() ? code.get(number - 1) : "";
    }

    /** The compiler gives many instructions the first line of their statement, so a line stands for those that go on from it. */
    boolean isChanged(int number, IntPredicate changed) {
        for (int line = number; line <= code.size(); line++) {
            if (changed.test(line) && !code(line).isBlank()) {
                return true;
            }
            if (endsStatement(line)) {
                break;
            }
        }
        return false;
    }

    /** Kotlin needs no semicolon, so there a statement goes on only across an operator or an open bracket. */
    private boolean endsStatement(int number) {
        String line = code(number).strip();
        return isKotlin
                ? !line.matches(".*([(\\[,=*/%]|[^+]\\+|[^-]-|&&|\\|\\|)")
                        && !code(number + 1).strip().matches("(\\??\\.|\\?:|&&|\\|\\|).*")
                : line.matches(".*[;{}]");
    }
}
