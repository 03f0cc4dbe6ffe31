package dev.assay.resilience.internal;

import dev.assay.experiment.Experiment;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.Context;
import dev.assay.internal.gate.Gate;
import java.util.List;

/** The keys of the resilience gate. */
public final class ResilienceGate implements Gate {
    @Override
    public Description describe() {
        return new Description("resilience", "Not built yet.", "", List.of());
    }

    @Override
    public Experiment<?> experiment(Context context) {
        throw new Inconclusive("this gate is not built yet", "Use another gate.");
    }
}
