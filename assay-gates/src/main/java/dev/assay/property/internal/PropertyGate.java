package dev.assay.property.internal;

import dev.assay.experiment.Experiment;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.Context;
import dev.assay.internal.gate.Gate;
import java.util.List;

/** The keys of the property gate. */
public final class PropertyGate implements Gate {
    @Override
    public Description describe() {
        return new Description("property", "Not built yet.", "", List.of());
    }

    @Override
    public Experiment<?> experiment(Context context) {
        throw new Inconclusive("this gate is not built yet", "Use another gate.");
    }
}
