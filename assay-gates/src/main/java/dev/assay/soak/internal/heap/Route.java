package dev.assay.soak.internal.heap;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that lead from a root to some objects. Objects that are held in the same way share one route. */
final class Route {
    private static final int MAX_STEPS = 24;

    private final @Nullable Route parent;
    private final Step step;
    private final int steps;
    private final Map<Step, Route> next = new HashMap<>();

    private Route(@Nullable Route parent, Step step, int steps) {
        this.parent = parent;
        this.step = step;
        this.steps = steps;
    }

    /** Where every route starts. */
    static Route origin() {
        return new Route(null, new Step("", true), 0);
    }

    boolean endsWith(Step last) {
        return step.equals(last);
    }

    Route then(Step further) {
        return next.computeIfAbsent(further, this::extend);
    }

    /** A field that is already on the route is a loop in a structure, and leads back to its first use. */
    private Route extend(Step further) {
        for (Route earlier = this; earlier.parent != null; earlier = earlier.parent) {
            if (further.starts() && earlier.steps == 1) {
                return earlier.parent.then(further);
            }
            if (earlier.step.equals(further) && !further.equals(Step.ELEMENT)) {
                return earlier;
            }
        }
        return steps == MAX_STEPS ? this : new Route(this, further, steps + 1);
    }

    /** A step a line. */
    @Override
    public String toString() {
        if (parent == null || steps == 1) {
            return step.text();
        }
        return parent + (step.equals(Step.ELEMENT) ? "" : "\n") + step.text();
    }
}
