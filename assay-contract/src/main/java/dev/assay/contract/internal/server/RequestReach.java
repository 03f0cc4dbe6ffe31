package dev.assay.contract.internal.server;

import dev.assay.experiment.Doubt;
import dev.assay.internal.agent.RequestTrace;
import dev.assay.internal.agent.SubjectJvm;
import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Learns from the agent what each request ran in the subject, and keeps the requests that reached new lines. */
final class RequestReach {
    /** Short words only, so that no address in the subject's code ends up in a request. */
    private static final Pattern WORD = Pattern.compile("[\\w+-]{1,40}|\\w+/[\\w+-]{1,40}");

    private final SubjectJvm jvm;
    private final Map<String, Integer> linesByRoute = new LinkedHashMap<>();
    private final List<ProbeRequest> kept = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private boolean mayHaveNewWords;

    RequestReach(SubjectJvm jvm) throws IOException {
        this.jvm = jvm;
        jvm.probeLines();
    }

    /** Call it after each request, and before the next. It adds the exception behind an error. */
    ProbeExchange traced(ProbeExchange exchange) {
        RequestTrace trace = jvm.takeTrace();
        linesByRoute.merge(exchange.operation().route(), trace.newLines(), Integer::sum);
        if (trace.newLines() > 0 && exchange.failure().isEmpty()) {
            kept.add(exchange.probe());
            mayHaveNewWords = true;
        }
        return exchange.status() >= 500 || !exchange.failure().isEmpty() ? exchange.causedBy(trace.thrown()) : exchange;
    }

    boolean isDisposable() {
        return jvm.isDisposable();
    }

    /** The requests that reached new lines, as they come. */
    List<ProbeRequest> kept() {
        return Collections.unmodifiableList(kept);
    }

    /** The words that the methods which have run hold as constants, the latest last. */
    List<String> words() {
        if (mayHaveNewWords) {
            mayHaveNewWords = false;
            jvm.takeTexts().stream().filter(WORD.asMatchPredicate()).forEach(words::add);
        }
        return Collections.unmodifiableList(words);
    }

    Exhibit exhibit() {
        return Exhibit.bars(
                "Lines that each operation added",
                List.of("operation", "lines"),
                linesByRoute.entrySet().stream()
                        .map(route -> List.<Object>of(route.getKey(), route.getValue()))
                        .toList());
    }

    /** Why the run was too shallow, if it was. */
    Optional<Doubt> shortOf(double wanted) {
        LineCoverage coverage;
        try {
            coverage = jvm.coverage();
        } catch (IOException gone) {
            // The runner says that the coverage could not be read.
            return Optional.empty();
        }
        return Optional.of(new Doubt(
                        "it reached " + Formats.count(coverage.reached()) + " of the subject's "
                                + Formats.count(coverage.lines(), "line") + ", short of " + Formats.percent(wanted),
                        "The report lists the methods that were never reached. Give 'values' or examples that lead there,"
                                + " or lower 'min-coverage'."))
                .filter(doubt -> coverage.lines() == 0 || coverage.share() < wanted);
    }
}
