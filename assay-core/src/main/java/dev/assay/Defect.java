package dev.assay;

import dev.assay.internal.gate.DefectKeys;
import dev.assay.internal.settings.Configured;
import dev.assay.internal.settings.Settings;
import java.nio.file.Path;

/**
 * A bug of your own choosing. The check runs again in a scratch copy of the project that has the bug, and is void
 * unless it finds it for the stated reason.
 */
public final class Defect extends Configured<Defect> {
    private Defect(Settings settings) {
        super(settings);
    }

    /**
     * A unified diff, as {@code git diff} writes it.
     *
     * @param reason text that a finding must hold
     */
    public static Defect patch(Path diff, String reason) {
        return new Defect(Settings.NONE.with(DefectKeys.PATCH, diff).with(DefectKeys.REASON, reason));
    }

    /**
     * A command that changes the copy, which is its working directory.
     *
     * @param reason text that a finding must hold
     */
    public static Defect edit(Command command, String reason) {
        return new Defect(Settings.NONE.with(DefectKeys.EDIT, command).with(DefectKeys.REASON, reason));
    }

    /** Copies a folder above the check's own, for a check that reaches outside it. */
    public Defect root(Path folder) {
        return with(DefectKeys.ROOT, folder);
    }

    @Override
    protected Defect copy(Settings settings) {
        return new Defect(settings);
    }
}
