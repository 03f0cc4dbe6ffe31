package dev.assay.internal.gate;

import dev.assay.internal.files.Folders;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.internal.settings.Templates;
import dev.assay.internal.settings.UsageException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** A check, as both front doors hand it to the runner. */
public record Definition(String name, Gate gate, Settings settings) {
    private static final Pattern HANDED_OVER = Pattern.compile("OUT|PREFIX|PORT|SOCKET|(PORT|SOCKET)_\\w+");

    public static Definition of(Gated<?> check, String defaultName) {
        return Gated.define(check, defaultName);
    }

    public boolean isOptIn() {
        return settings.get(CommonKeys.OPT_IN);
    }

    public Definition overlaid(Settings overlay) {
        return new Definition(name, gate, settings.overlaid(overlay));
    }

    public Definition under(Profile profile) {
        return profile == Profile.LONG
                ? settings.find(CommonKeys.LONG).map(this::overlaid).orElse(this)
                : this;
    }

    /** Whether the gate saves inputs that can be replayed and kept. */
    public boolean savesFindings() {
        return gate.describe().keys().contains(CommonKeys.FINDINGS);
    }

    /** Whether a saved input is this check's, in a run folder or in its tracked folder. */
    public boolean owns(Path finding, Path directory) {
        return savesFindings()
                && (finding.resolve("..").normalize().endsWith(Folders.safeName(name))
                        || finding.startsWith(directory.resolve(settings.get(CommonKeys.FINDINGS))));
    }

    /** Gives the check a tracked folder for its findings, unless it names one. */
    public Definition trackingFindingsIn(Path parent) {
        return savesFindings() && !settings.has(CommonKeys.FINDINGS)
                ? overlaid(Settings.NONE.with(CommonKeys.FINDINGS, parent.resolve(Folders.safeName(name))))
                : this;
    }

    /**
     * Refuses a check that cannot run as it is written.
     *
     * @throws UsageException at the key that is wrong
     */
    public void validate(HostRule hosts) {
        settings.requireAll(gate.describe().keys());
        Map<String, Template> own = settings.map(CommonKeys.ENV);
        Templates.requireSet(
                settings.without(CommonKeys.LONG).without(CommonKeys.ENV).without(CommonKeys.SERVICE),
                variable -> own.containsKey(variable) || isProvided(variable));
        Templates.requireSet(settings.only(CommonKeys.ENV), Definition::isProvided);
        settings.find(CommonKeys.SERVICE).ifPresent(service -> service.validate(hosts, Definition::isProvided));
        gate.validate(settings, hosts);
    }

    /** Whether a variable will have a value when a check runs. */
    public static boolean isProvided(String variable) {
        return System.getenv(variable) != null || HANDED_OVER.matcher(variable).matches();
    }
}
