package dev.assay.determinism.internal;

import dev.assay.determinism.internal.output.Artifact;
import dev.assay.determinism.internal.output.Explainer;
import dev.assay.determinism.internal.output.Explanation;
import dev.assay.determinism.internal.output.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Explains differences while both files still exist, so that a worker's output can be deleted before it is judged. */
final class Explanations {
    private static final int MAX_FOR_EACH_FACTOR = 20;

    private final Explainer explainer;
    private final Map<List<Artifact>, Explanation> byPair = new HashMap<>();
    private final Map<String, Set<String>> namesByFactor = new HashMap<>();

    Explanations(Path scratch) {
        this.explainer = new Explainer(scratch);
    }

    /** Explains only the first difference in each file, as only that one is reported. */
    void add(String factor, Output expected, Output actual) throws IOException {
        Set<String> explained = namesByFactor.computeIfAbsent(factor, none -> new HashSet<>());
        for (String name : expected.differences(actual)) {
            Optional<Artifact> one = expected.get(name);
            Optional<Artifact> other = actual.get(name);
            if (one.isPresent() && other.isPresent() && explained.size() < MAX_FOR_EACH_FACTOR && explained.add(name)) {
                byPair.put(List.of(one.get(), other.get()), explainer.explain(one.get(), other.get()));
            }
        }
    }

    Explanation of(Artifact expected, Artifact actual) {
        return byPair.getOrDefault(List.of(expected, actual), new Explanation("", ""));
    }
}
