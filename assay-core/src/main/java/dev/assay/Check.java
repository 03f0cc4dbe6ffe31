package dev.assay;

import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.Freshness;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.Gated;
import dev.assay.internal.service.ServiceSpec;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * An immutable description of something to test. Each method returns a changed copy.
 *
 * @param <C> the gate's own type of check, so that calls chain in any order
 */
public abstract class Check<C extends Check<C>> extends Gated<C> {
    protected Check(Gate gate, Settings settings) {
        super(gate, settings);
    }

    /** Replaces the default name, which is {@code Class.method}. */
    public final C named(String name) {
        return with(CommonKeys.NAME, name);
    }

    /** Bounds the real run, and then each control. */
    public final C timeout(Duration limit) {
        return with(CommonKeys.TIMEOUT, limit);
    }

    /** Sets a variable for every process that the check starts. */
    public final C env(String name, String value) {
        return putting(CommonKeys.ENV, name, new Template(value));
    }

    /** Runs only when {@code assay.only} names it, or under the {@code long} profile. */
    public final C optIn() {
        return with(CommonKeys.OPT_IN, true);
    }

    /** Settings that replace the others under the {@code long} profile. */
    public final C underLong(UnaryOperator<C> changes) {
        return with(CommonKeys.LONG, settingsOf(changes.apply(copy(Settings.NONE))));
    }

    public final C before(Command command) {
        return with(CommonKeys.BEFORE, command);
    }

    /** Cleans up, however the check ended. */
    public final C after(Command command) {
        return with(CommonKeys.AFTER, command);
    }

    /** Makes the check void unless the command succeeds. */
    public final C requires(Command command) {
        return with(CommonKeys.REQUIRES, command);
    }

    /** Makes the check void if the binary is missing or older than a source. */
    public final C fresh(Path binary, Path... sources) {
        return adding(CommonKeys.FRESH, List.of(new Freshness(binary, List.of(sources), Optional.empty())));
    }

    /** How to build what the check runs, shown when a binary is missing or stale. */
    public final C buildHint(String hint) {
        return with(CommonKeys.BUILD_HINT, hint);
    }

    /** Starts a service for the check. */
    public final C service(Service service) {
        return with(CommonKeys.SERVICE, new ServiceSpec("service", settingsOf(service)));
    }

    /** Accepts a finding: it is still reported, but does not fail the check. */
    public final C known(String findingId, String reason) {
        return putting(CommonKeys.KNOWN, findingId, reason);
    }

    /** Adds a control of your own, for a check that runs a command. */
    public final C defect(String name, Defect defect) {
        return putting(CommonKeys.DEFECTS, name, settingsOf(defect));
    }

    /** Passes without a control. Every report shows the reason. */
    public final C waiveControl(String reason) {
        return with(CommonKeys.WAIVE_CONTROL, reason);
    }

    /** States what the check is known not to cover. Every report lists it. */
    public final C gaps(String... gaps) {
        return adding(CommonKeys.GAPS, List.of(gaps));
    }
}
