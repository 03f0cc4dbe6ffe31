package compiler;

import compiler.Formula.Constant;
import compiler.Formula.Operation;
import compiler.Formula.Variable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a formula such as {@code (x + 2) * -3}. */
final class Parser {
    /** Every pass recurses, so this also bounds the stack. */
    private static final int MAX_LENGTH = 1_000;

    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+");

    private final String source;
    private int position;

    private Parser(String source) {
        this.source = source;
    }

    static Formula parse(String source) throws Rejected {
        if (source.length() > MAX_LENGTH) {
            throw new Rejected("the source is too long");
        }
        Parser parser = new Parser(source.strip());
        Formula formula = parser.sum();
        if (parser.position < parser.source.length()) {
            throw parser.expected("an operator");
        }
        return formula;
    }

    private Formula sum() throws Rejected {
        Formula sum = product();
        while (true) {
            if (take('+')) {
                sum = new Operation(sum, Operator.PLUS, product());
            } else if (take('-')) {
                sum = new Operation(sum, Operator.MINUS, product());
            } else {
                return sum;
            }
        }
    }

    private Formula product() throws Rejected {
        Formula product = atom();
        while (take('*')) {
            product = new Operation(product, Operator.TIMES, atom());
        }
        return product;
    }

    private Formula atom() throws Rejected {
        if (take('x')) {
            return new Variable();
        }
        if (!take('(')) {
            return number();
        }
        Formula inner = sum();
        if (!take(')')) {
            throw expected("')'");
        }
        return inner;
    }

    private Formula number() throws Rejected {
        Matcher digits = NUMBER.matcher(source).region(position, source.length());
        try {
            Constant constant = new Constant(Integer.parseInt(digits.lookingAt() ? digits.group() : ""));
            position = digits.end();
            return constant;
        } catch (NumberFormatException e) {
            throw expected("x, '(' or a number of 32 bits");
        }
    }

    private boolean take(char wanted) {
        while (position < source.length() && Character.isWhitespace(source.charAt(position))) {
            position++;
        }
        boolean found = position < source.length() && source.charAt(position) == wanted;
        position += found ? 1 : 0;
        return found;
    }

    private Rejected expected(String what) {
        return new Rejected("expected " + what + " at character " + (position + 1));
    }
}
