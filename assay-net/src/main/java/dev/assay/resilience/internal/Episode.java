package dev.assay.resilience.internal;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one scenario showed.
 *
 * @param clients the most that misbehaved at once
 */
record Episode(String scenario, int clients, Watch.Tally honest, List<Lapse> lapses) {
    Episode with(Lapse lapse) {
        return new Episode(
                scenario,
                clients,
                honest,
                Stream.concat(lapses.stream(), Stream.of(lapse)).toList());
    }
}
