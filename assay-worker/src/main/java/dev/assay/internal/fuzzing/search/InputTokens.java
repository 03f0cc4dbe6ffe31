package dev.assay.internal.fuzzing.search;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * An input read as text of no particular language: words, runs of spaces and single signs. Brackets, quotes and the tags
 * of markup make groups of those.
 */
final class InputTokens {
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";
    /** How many openers that are never closed, as in {@code a<b}, a group may hold. */
    private static final int MOST_UNCLOSED = 4;

    private static final String SEPARATORS = ";,\n";
    private static final int WORD = 'w';
    private static final int SPACE = ' ';
    /** What stands before the first token and after the last. */
    private static final int EDGE = ';';

    /** The tokens from one index up to, but not including, another. */
    record Span(int from, int to) {}

    private final byte[] input;
    private final int[] starts;
    private final int count;
    /** For a token that opens a group, the token after that group, and otherwise 0. */
    private final int[] groupEnds;

    private final BitSet closers = new BitSet();

    InputTokens(byte[] input) {
        this.input = input;
        this.starts = new int[input.length + 1];
        int tokens = 0;
        for (int at = 0; at < input.length; at++) {
            int kind = kindOf(input[at]);
            if (at == 0 || kind != kindOf(input[at - 1]) || (kind != WORD && kind != SPACE)) {
                starts[tokens++] = at;
            }
        }
        starts[tokens] = input.length;
        this.count = tokens;
        this.groupEnds = new int[tokens];
        findGroups();
    }

    static boolean isInsideWord(byte[] input, int at) {
        return at > 0 && at < input.length && kindOf(input[at - 1]) == WORD && kindOf(input[at]) == WORD;
    }

    Span point(RandomGenerator random) {
        int at = random.nextInt(count + 1);
        return new Span(at, at);
    }

    Span token(RandomGenerator random) {
        return first(random, token -> kind(token) != SPACE, token -> token + 1);
    }

    Span word(RandomGenerator random) {
        return first(random, token -> kind(token) == WORD, token -> token + 1);
    }

    /** Whole tokens and whole groups: a group, a clause up to its separator, or a short run. */
    Span part(RandomGenerator random) {
        return switch (random.nextInt(3)) {
            case 0 -> first(random, token -> groupEnds[token] != 0, this::after);
            case 1 -> first(random, this::startsClause, token -> endOfClause(token, random.nextBoolean()));
            default -> first(random, token -> !closers.get(token), token -> endOfRun(token, Weighted.size(random, 8)));
        };
    }

    byte[] text(Span span) {
        return Arrays.copyOfRange(input, starts[span.from()], starts[span.to()]);
    }

    byte[] replace(RandomGenerator random, Span span, byte[] piece) {
        return Splices.resize(random, input, starts[span.from()], starts[span.to()], piece);
    }

    /** The kind of the last token before the span that is not a space. */
    int kindBefore(Span span) {
        return kind(kind(span.from() - 1) == SPACE ? span.from() - 2 : span.from() - 1);
    }

    int kindAfter(Span span) {
        return kind(kind(span.to()) == SPACE ? span.to() + 1 : span.to());
    }

    /** Every byte of a word has one kind, and so has every space. Each sign is a kind of its own. */
    private static int kindOf(byte each) {
        if (each < 0 || each == '_' || each == '$' || Character.isLetterOrDigit(each)) {
            return WORD;
        }
        return each == '\t' || each == '\r' ? SPACE : each;
    }

    private int kind(int token) {
        return token < 0 || token >= count ? EDGE : kindOf(input[starts[token]]);
    }

    /** A span from a random token that may start one, or an empty span if none is found. */
    private Span first(RandomGenerator random, IntPredicate mayStart, IntUnaryOperator end) {
        for (int attempt = 0; attempt < count; attempt++) {
            int token = random.nextInt(count);
            if (mayStart.test(token)) {
                return new Span(token, end.applyAsInt(token));
            }
        }
        return point(random);
    }

    private int after(int token) {
        return Math.max(token + 1, groupEnds[token]);
    }

    private boolean isSeparator(int token) {
        return SEPARATORS.indexOf(kind(token)) >= 0;
    }

    private boolean startsClause(int token) {
        return !closers.get(token) && (isSeparator(token - 1) || groupEnds[token - 1] != 0 || kind(token - 1) == '}');
    }

    private int endOfClause(int from, boolean withSeparator) {
        int end = after(from);
        while (end < count && !closers.get(end) && !isSeparator(end) && kind(end - 1) != '}') {
            end = after(end);
        }
        return withSeparator && end < count && isSeparator(end) ? end + 1 : end;
    }

    private int endOfRun(int from, int length) {
        int end = after(from);
        for (int taken = 1; taken < length && end < count && !closers.get(end); taken++) {
            end = after(end);
        }
        return end;
    }

    private void findGroups() {
        Deque<Integer> open = new ArrayDeque<>();
        for (int next = 0; next < count; ) {
            int token = next++;
            int kind = kind(token);
            int closed = CLOSERS.indexOf(kind);
            if (kind == '"' || kind == '\'') {
                next = Math.max(next, closeQuote(token));
            } else if (closed >= 0) {
                close(open, OPENERS.charAt(closed), token, token + 1);
            } else if (OPENERS.indexOf(kind) >= 0 || (kind == '<' && kind(token + 1) == WORD)) {
                open.push(token);
            } else if (kind == '/' && kind(token + 1) == '>') {
                close(open, '<', token, token + 2);
            } else if (kind == '<' && kind(token + 1) == '/') {
                close(open, '<', token, endOfTag(token));
            }
        }
    }

    /** Gives the token after the group, or 0 if the line has no second quote. */
    private int closeQuote(int opener) {
        for (int token = opener + 1; token < count && kind(token) != '\n'; token++) {
            if (kind(token) == kind(opener)) {
                closers.set(token);
                groupEnds[opener] = token + 1;
                break;
            }
        }
        return groupEnds[opener];
    }

    private int endOfTag(int from) {
        int end = from + 2;
        while (end < count && (kind(end) == WORD || kind(end) == ':' || kind(end) == '-' || kind(end) == '.')) {
            end++;
        }
        return kind(end) == '>' ? end + 1 : end;
    }

    /** Ends the innermost group with this opener, if one is near. Any that began inside it are never closed. */
    private void close(Deque<Integer> open, int opener, int from, int to) {
        int depth = 0;
        for (int token : open) {
            if (kind(token) == opener) {
                groupEnds[token] = to;
                closers.set(from, to);
                while (open.pop() != token) {}
                return;
            } else if (depth++ == MOST_UNCLOSED) {
                return;
            }
        }
    }
}
