package dev.assay.experiment;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a judge makes of one observation. It holds no verdict, since only the runner gives those. */
public final class Judgement {
    private final String summary;
    private final List<Finding> findings;
    private final List<Doubt> doubts;
    private final List<String> notes;
    private final Map<String, Number> measures;
    private final @Nullable String sensitivity;

    private Judgement(
            String summary,
            List<Finding> findings,
            List<Doubt> doubts,
            List<String> notes,
            Map<String, Number> measures,
            @Nullable String sensitivity) {
        this.summary = summary;
        this.findings = findings;
        this.doubts = doubts;
        this.notes = notes;
        this.measures = measures;
        this.sensitivity = sensitivity;
    }

    /** Starts from a few words on what was done, such as "2,048 cases". */
    public static Judgement of(String summary) {
        return new Judgement(summary, List.of(), List.of(), List.of(), Map.of(), null);
    }

    public Judgement finding(Finding finding) {
        return findings(List.of(finding));
    }

    public Judgement findings(List<Finding> more) {
        return new Judgement(summary, joined(findings, more), doubts, notes, measures, sensitivity);
    }

    /** Makes the check void unless it has a finding. */
    public Judgement doubt(String reason, String remedy) {
        List<Doubt> all = joined(doubts, List.of(new Doubt(reason, remedy)));
        return new Judgement(summary, findings, all, notes, measures, sensitivity);
    }

    /** Something that the user should know, whatever the verdict. */
    public Judgement note(String note) {
        return new Judgement(summary, findings, doubts, joined(notes, List.of(note)), measures, sensitivity);
    }

    /** A figure with its unit in its name, such as {@code p99_ms}. One that is not finite is left out. */
    public Judgement measure(String name, Number value) {
        if (!Double.isFinite(value.doubleValue())) {
            return this;
        }
        Map<String, Number> all = new LinkedHashMap<>(measures);
        all.put(name, value);
        return new Judgement(summary, findings, doubts, notes, Collections.unmodifiableMap(all), sensitivity);
    }

    /** The smallest fault that the check would catch, to follow the words "would catch". */
    public Judgement wouldCatch(String smallestFault) {
        return new Judgement(summary, findings, doubts, notes, measures, smallestFault);
    }

    public String summary() {
        return summary;
    }

    public List<Finding> findings() {
        return findings;
    }

    public List<Doubt> doubts() {
        return doubts;
    }

    public List<String> notes() {
        return notes;
    }

    public Map<String, Number> measures() {
        return measures;
    }

    public Optional<String> sensitivity() {
        return Optional.ofNullable(sensitivity);
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
