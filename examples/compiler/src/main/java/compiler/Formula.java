package compiler;

/** Arithmetic on one variable, in 32 bits that wrap. */
sealed interface Formula {
    int at(int x);

    record Variable() implements Formula {
        @Override
        public int at(int x) {
            return x;
        }

        @Override
        public String toString() {
            return "x";
        }
    }

    record Constant(int value) implements Formula {
        @Override
        public int at(int x) {
            return value;
        }

        @Override
        public String toString() {
            return Integer.toString(value);
        }
    }

    record Operation(Formula left, Operator operator, Formula right) implements Formula {
        @Override
        public int at(int x) {
            return operator.apply(left.at(x), right.at(x));
        }

        @Override
        public String toString() {
            return "(" + left + " " + operator.symbol() + " " + right + ")";
        }
    }
}
