package dev.assay.internal.gate;

import dev.assay.internal.settings.Configured;
import dev.assay.internal.settings.Settings;

/** Ties a public check to its gate, out of sight of the public API. */
public abstract class Gated<C extends Gated<C>> extends Configured<C> {
    private final Gate gate;

    protected Gated(Gate gate, Settings settings) {
        super(settings);
        this.gate = gate;
    }

    static Definition define(Gated<?> check, String defaultName) {
        Settings settings = settingsOf(check);
        String name = settings.find(CommonKeys.NAME).orElse(defaultName);
        return new Definition(name, check.gate, settings.at(name));
    }
}
