package compiler;

enum Operator {
    PLUS,
    MINUS,
    TIMES;

    char symbol() {
        return "+-*".charAt(ordinal());
    }

    int apply(int left, int right) {
        return switch (this) {
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
        };
    }
}
