package dev.assay.internal.fuzzing;

import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.result.Exhibit;
import java.util.ArrayList;
import java.util.List;

/** How much of the subject a campaign's inputs run, and the branches at which they stop. */
public record FuzzReach(LineCoverage coverage, List<Stop> stops) {
    /**
     * A branch that has a way which no input took.
     *
     * @param branchesBehind how many branches straight after it were never reached
     */
    public record Stop(String method, int line, int waysTaken, int ways, int branchesBehind) {}

    public List<Exhibit> exhibits() {
        List<List<Object>> rows = stops.stream()
                .map(stop -> List.<Object>of(
                        stop.method(), stop.line(), stop.waysTaken() + " of " + stop.ways(), stop.branchesBehind()))
                .toList();
        List<Exhibit> exhibits = new ArrayList<>(coverage.exhibits());
        if (!rows.isEmpty()) {
            List<String> columns = List.of("method", "line", "ways taken", "unreached branches behind it");
            exhibits.add(0, Exhibit.table("Where the search stopped", columns, rows));
        }
        return exhibits;
    }
}
