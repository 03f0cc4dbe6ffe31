package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Operation;
import dev.assay.experiment.Doubt;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What was seen of a server.
 *
 * @param exchanges the smallest to show each flaw
 * @param doubts what the run could not show, or why it was stopped early
 */
record ServerObservation(
        List<Reach> reached,
        List<ProbeExchange> exchanges,
        boolean redirectsAreAWall,
        long requests,
        double seconds,
        List<String> notes,
        int renewals,
        boolean wasStopped,
        List<Doubt> doubts) {
    /**
     * How far one operation got.
     *
     * @param statuses how often each came, where 0 is no response
     * @param wasHeldBack whether a request was not sent, since it would have changed a record that was there before
     * @param obstacle why no request could be made, or empty
     */
    record Reach(
            Operation operation,
            Map<Integer, Integer> statuses,
            boolean succeeded,
            boolean wasHeldBack,
            String obstacle) {}

    /** How many answers had each status. */
    Map<Integer, Long> statuses() {
        return reached.stream()
                .flatMap(reach -> reach.statuses().entrySet().stream())
                .filter(status -> status.getKey() != 0)
                .collect(Collectors.groupingBy(Map.Entry::getKey, Collectors.summingLong(Map.Entry::getValue)));
    }

    List<ExchangeRules.Flaw> flaws(ExchangeRules rules) {
        return exchanges.stream()
                .flatMap(exchange -> rules.flawsOf(exchange).stream())
                .toList();
    }

    /** The same run, had it seen only this exchange. */
    ServerObservation showing(ProbeExchange exchange) {
        return new ServerObservation(
                reached, List.of(exchange), redirectsAreAWall, requests, seconds, notes, renewals, wasStopped, doubts);
    }
}
