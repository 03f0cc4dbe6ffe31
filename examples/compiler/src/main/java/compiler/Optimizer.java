package compiler;

import compiler.Formula.Constant;
import compiler.Formula.Operation;

/** Folds constants, and drops operations that change nothing. */
final class Optimizer {
    private Optimizer() {}

    static Formula optimize(Formula formula) {
        if (!(formula instanceof Operation operation)) {
            return formula;
        }
        Formula left = optimize(operation.left());
        Formula right = optimize(operation.right());
        Operator operator = operation.operator();
        if (left instanceof Constant a && right instanceof Constant b) {
            return new Constant(operator.apply(a.value(), b.value()));
        }
        Constant identity = new Constant(operator == Operator.TIMES ? 1 : 0);
        if (right.equals(identity)) {
            return left;
        }
        if (left.equals(identity) && operator != Operator.MINUS) {
            return right;
        }
        return new Operation(left, operator, right);
    }
}
