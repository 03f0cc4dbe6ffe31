package dev.assay.experiment;

import dev.assay.Check;
import dev.assay.internal.gate.Context;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import java.util.List;

/** A check of your own making, which gets the same verdicts and reports as any other. */
public final class Custom extends Check<Custom> {
    private static final Key<Experiment<?>> EXPERIMENT = Key.code("experiment");
    private static final Gate GATE = new Gate() {
        @Override
        public Description describe() {
            return new Description("custom", "Does your own experiment find anything?", "", List.of());
        }

        @Override
        public Experiment<?> experiment(Context context) {
            return context.settings().get(EXPERIMENT);
        }
    };

    private Custom(Settings settings) {
        super(GATE, settings);
    }

    public static Custom of(Experiment<?> experiment) {
        return new Custom(Settings.NONE.with(EXPERIMENT, experiment));
    }

    @Override
    protected Custom copy(Settings settings) {
        return new Custom(settings);
    }
}
