package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Keeps writes away from the records that the check neither made nor was given. A made-up id may well name one. */
final class ExistingRecords {
    private static final int NOT_FOUND = 404;
    private static final int NO_ANSWER = 0;
    /** These say nothing of the record. */
    private static final Set<Integer> UNAVAILABLE = Set.of(NO_ANSWER, 429, 502, 503, 504);

    private final ProbeSession session;
    private final ResourcePaths paths;
    private final ResourceStock stock;
    private final Function<Operation, OperationProber> probers;
    private final Map<ResourcePath, Integer> statusOfUnusedId = new HashMap<>();

    ExistingRecords(ProbeSession session, ResourceStock stock, Function<Operation, OperationProber> probers) {
        this.session = session;
        this.paths = session.paths();
        this.stock = stock;
        this.probers = probers;
    }

    /** It reads the path to find out. Where there is no such read, or one that answers for any id, nothing can be told. */
    boolean wouldChangeOne(OperationProber prober, ProbeRequest write) {
        Operation operation = write.operation();
        Optional<ResourcePath> named = paths.of(operation).filter(any -> !operation.isSafe() && !onlyAdds(operation));
        if (named.isEmpty()) {
            return false;
        }
        ResourcePath path = named.get();
        MessageField last = ResourcePaths.labels(operation).get(path.labels().size() - 1);
        if (prober.suppliedKeys().contains(last.key())
                || stock.changeable().contains(path, ResourcePaths.labelsOf(write))) {
            return false;
        }
        int status = statusOfRead(path, write);
        if (UNAVAILABLE.contains(status)) {
            return true;
        }
        return (status < 300 || status >= 500)
                && status
                        != statusOfUnusedId.computeIfAbsent(
                                path,
                                any -> prober.toUnusedId(write)
                                        .map(unused -> statusOfRead(path, unused))
                                        .orElse(NOT_FOUND));
    }

    private boolean onlyAdds(Operation operation) {
        return operation.method().equals("POST")
                && paths.all().stream().anyMatch(path -> path.collection().equals(paths.patternOf(operation)));
    }

    /** The labels need not be valid, since a server may take {@code 1.5} for 1. */
    private int statusOfRead(ResourcePath path, ProbeRequest write) {
        List<Value> labels = ResourcePaths.labelsOf(write).stream()
                .limit(path.labels().size())
                .toList();
        return stock.finder()
                .readerOf(path)
                .map(probers)
                .flatMap(reader -> reader.plain(Map.of())
                        .flatMap(read -> reader.permitted(withLabels(read, labels)))
                        .map(read -> reader.isAnswering()
                                ? session.sender().exchange(read).status()
                                : NO_ANSWER))
                .orElse(NOT_FOUND);
    }

    private static Message withLabels(ProbeRequest read, List<Value> labels) {
        List<MessageField> fields = ResourcePaths.labels(read.operation());
        Message input = read.input();
        for (int index = 0; index < Math.min(labels.size(), fields.size()); index++) {
            input = input.with(fields.get(index).key(), labels.get(index));
        }
        return input;
    }
}
