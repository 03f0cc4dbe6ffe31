package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Judgement;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import dev.assay.internal.walls.WallRule;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns an observation into findings, and into doubts about the operations that were not reached. */
record ServerJudge(ServerFindings findings, String basePath) {
    private static final int MAX_NAMED = 10;

    Judgement judge(ServerObservation observation) {
        long succeeded = observation.reached().stream()
                .filter(ServerObservation.Reach::succeeded)
                .count();
        Judgement judgement = Judgement.of(Formats.count(observation.requests(), "request") + " to "
                        + Formats.count(observation.reached().size(), "operation"))
                .measure("requests", observation.requests())
                .measure("requests_per_s", Math.round(observation.requests() / observation.seconds()))
                .measure("operations", observation.reached().size())
                .measure("operations_succeeded", succeeded)
                .findings(findings.of(observation));
        Set<ServerFindingKind> ignored = findings.rules().ignored();
        if (observation.renewals() > 0) {
            judgement = judgement.measure("login_renewals", observation.renewals());
        }
        for (String note : observation.notes()) {
            judgement = judgement.note(note);
        }
        if (!ignored.isEmpty()) {
            judgement = judgement.note(
                    "turned off: " + ignored.stream().sorted().map(Text::word).collect(Collectors.joining(", ")));
        }
        judgement = new WallRule(observation.statuses(), observation.redirectsAreAWall()).applyTo(judgement, List.of());
        if (!observation.wasStopped()) {
            judgement = withGaps(judgement, observation);
        }
        for (Doubt doubt : observation.doubts()) {
            judgement = doubted(judgement, doubt.reason(), doubt.remedy());
        }
        return judgement;
    }

    private Judgement withGaps(Judgement start, ServerObservation observation) {
        Judgement judgement = start;
        List<ServerObservation.Reach> impossible = observation.reached().stream()
                .filter(reach -> !reach.obstacle().isEmpty())
                .toList();
        if (!impossible.isEmpty()) {
            judgement = doubted(
                    judgement,
                    "no request could be made for " + named(impossible, ServerObservation.Reach::obstacle),
                    "Correct the model, or list it under 'exclude'.");
        }
        List<ServerObservation.Reach> failed = observation.reached().stream()
                .filter(reach -> reach.obstacle().isEmpty() && !reach.succeeded())
                .toList();
        if (!failed.isEmpty()) {
            judgement = doubted(
                    judgement,
                    named(failed, reach -> reach.statuses().isEmpty() ? "not sent" : "answered " + statuses(reach))
                            + " never succeeded",
                    remedy(failed, failed.size() == observation.reached().size()));
        }
        return judgement;
    }

    /** A doubt is shown only where there is no finding, so beside findings it becomes a note. */
    private static Judgement doubted(Judgement judgement, String reason, String remedy) {
        return (judgement.findings().isEmpty() ? judgement : judgement.note(reason)).doubt(reason, remedy);
    }

    private String remedy(List<ServerObservation.Reach> failed, boolean nothingSucceeded) {
        ServerObservation.Reach first = failed.get(0);
        if (first.statuses().containsKey(401) || first.statuses().containsKey(403)) {
            return first.operation().security().stream()
                    .flatMap(List::stream)
                    .findFirst()
                    .map(scheme -> "Give a 'login', or credentials for '" + scheme + "' under 'auth' or in "
                            + RequestCredentials.variableFor(scheme) + ".")
                    .orElse(
                            "The model declares no security for it, so give a 'login', or credentials under 'headers'.");
        }
        if (first.wasHeldBack()) {
            return "Assay could make no such record, and changes none that it finds. Give the id of one that may be"
                    + " changed under 'values', or set 'disposable: true'.";
        }
        boolean lacksBase = !basePath.isEmpty() && !findings.curl().baseUrl().endsWith(basePath);
        boolean mayNotNeedBase = !basePath.isEmpty() && nothingSucceeded;
        return (lacksBase
                        ? "The model's paths start at " + basePath + ", which 'url' may need too. Otherwise give"
                        : mayNotNeedBase
                                ? "If the server's paths start at its root and not at " + basePath
                                        + ", end 'url' with /. (a slash and a dot). Otherwise give"
                                : "Give")
                + " existing ids under 'values', or list the operation under 'exclude'.";
    }

    private static String named(
            List<ServerObservation.Reach> reaches, Function<ServerObservation.Reach, String> detail) {
        String more = reaches.size() > MAX_NAMED ? " and " + (reaches.size() - MAX_NAMED) + " more" : "";
        return reaches.stream()
                        .limit(MAX_NAMED)
                        .map(reach -> {
                            Operation operation = reach.operation();
                            return operation.route() + " ("
                                    + (operation.name().equals(operation.route()) ? "" : operation.name() + ", ")
                                    + detail.apply(reach) + ")";
                        })
                        .collect(Collectors.joining(", "))
                + more;
    }

    private static String statuses(ServerObservation.Reach reach) {
        return reach.statuses().keySet().stream()
                .map(status -> status == 0 ? "nothing" : status.toString())
                .collect(Collectors.joining(" or "));
    }
}
