package dev.assay.contract.internal;

import dev.assay.experiment.Experiment;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.Context;
import dev.assay.internal.gate.Gate;
import java.util.List;

/** The keys of the contract gate. */
public final class ContractGate implements Gate {
    @Override
    public Description describe() {
        return new Description("contract", "Not built yet.", "", List.of());
    }

    @Override
    public Experiment<?> experiment(Context context) {
        throw new Inconclusive("this gate is not built yet", "Use another gate.");
    }
}
