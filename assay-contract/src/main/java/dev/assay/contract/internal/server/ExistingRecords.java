package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps writes away from the records that the check neither made nor was given. A made-up id may well name one. */
final class ExistingRecords {
    private final ResourcePaths paths;
    private final ResourceStock stock;
    private final Map<ResourcePath, Boolean> readsAnyId = new HashMap<>();

    ExistingRecords(ResourcePaths paths, ResourceStock stock) {
        this.paths = paths;
        this.stock = stock;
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
        return !prober.suppliedKeys().contains(last.key())
                && !stock.mayChange(path, ResourcePaths.labelsOf(write))
                && exists(path, write)
                && !readsAnyId.computeIfAbsent(
                        path,
                        any -> prober.toUnusedId(write)
                                .filter(unused -> exists(path, unused))
                                .isPresent());
    }

    private boolean onlyAdds(Operation operation) {
        return operation.method().equals("POST")
                && paths.all().stream().anyMatch(path -> path.collection().equals(paths.patternOf(operation)));
    }

    private boolean exists(ResourcePath path, ProbeRequest write) {
        List<Value> labels = ResourcePaths.labelsOf(write);
        return labels.size() >= path.labels().size()
                && stock.finder()
                        .readOf(path, labels.subList(0, path.labels().size()))
                        .map(stock.finder()::send)
                        .filter(ProbeExchange::isAccepted)
                        .isPresent();
    }
}
