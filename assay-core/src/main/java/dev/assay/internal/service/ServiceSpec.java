package dev.assay.internal.service;

import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.HostRule;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Templates;
import dev.assay.internal.settings.UsageException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** A service as it was declared. Two are the same service only if they share one settings object. */
public record ServiceSpec(String name, Settings settings) {
    /**
     * Checks this service and all that it needs.
     *
     * @throws UsageException at the key that is wrong
     */
    public void validate(HostRule hosts, Predicate<String> isProvided) {
        Set<ServiceSpec> seen = new HashSet<>();
        for (Deque<ServiceSpec> open = new ArrayDeque<>(List.of(this)); !open.isEmpty(); ) {
            ServiceSpec next = open.pop();
            if (seen.add(next)) {
                Settings own = next.settings;
                Templates.requireSet(own.only(CommonKeys.ENV), isProvided);
                Templates.requireSet(own, isProvided.or(own.map(CommonKeys.ENV)::containsKey));
                hosts.validate(own, ServiceKeys.READY, Readiness.SCHEMES);
                open.addAll(own.list(ServiceKeys.NEEDS));
            }
        }
    }

    /** {@code my-db} gives {@code MY_DB}. */
    String variableSuffix() {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }
}
