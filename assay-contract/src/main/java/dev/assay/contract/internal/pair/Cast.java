package dev.assay.contract.internal.pair;

import dev.assay.contract.internal.binding.JavaModel;
import dev.assay.contract.internal.model.Carrier;
import dev.assay.contract.internal.model.Model;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Protocol;
import dev.assay.contract.internal.spec.Selector;
import dev.assay.contract.internal.values.Taste;
import dev.assay.internal.settings.Settings;
import java.util.List;
import java.util.Optional;

/**
 * The operations of a pair, from its model or else from its interface.
 *
 * @param protocol absent if there is no model, and so nothing is known of the wire
 */
record Cast(List<Operation> operations, Optional<Protocol> protocol) {
    static Cast of(Settings settings, Optional<Model> model) {
        List<Operation> all = model.map(Model::operations)
                .orElseGet(() -> JavaModel.of(settings.get(PairKeys.HOSTING).api()));
        return new Cast(Selector.selected(all, settings), model.map(Model::protocol));
    }

    Trips trips(Taste taste, long seed) {
        return new Trips(protocol.map(Carrier.class::cast).orElse(Carrier.LOSSLESS), taste, seed);
    }
}
