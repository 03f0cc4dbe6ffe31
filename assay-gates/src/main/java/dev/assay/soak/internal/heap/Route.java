package dev.assay.soak.internal.heap;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields that lead from a root to some objects. Objects that are held in the same way share one route. */
final class Route {
    private static final int MAX_STEPS = 64;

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

    private Route extend(Step further) {
        if (further.starts() && parent != null) {
            return back(steps).then(further);
        }
        Route longer = new Route(this, further, steps + 1);
        return longer.withoutRepeat().orElse(steps == MAX_STEPS ? this : longer);
    }

    /**
     * The same fields twice running are a loop in a structure, which counts once. One field twice is not enough, since
     * a map may lead to the owner of another map.
     */
    private Optional<Route> withoutRepeat() {
        // An array of arrays is no loop.
        for (int length = step.equals(Step.ELEMENT) ? 2 : 1; 2 * length <= steps; length++) {
            Route once = back(length);
            if (endsLike(once, length)) {
                return Optional.of(once);
            }
        }
        return Optional.empty();
    }

    private boolean endsLike(Route other, int length) {
        return length == 0 || (step.equals(other.step) && back(1).endsLike(other.back(1), length - 1));
    }

    private Route back(int count) {
        return count == 0 ? this : requireNonNull(parent).back(count - 1);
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
