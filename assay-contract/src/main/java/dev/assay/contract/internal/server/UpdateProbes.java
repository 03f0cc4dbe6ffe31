package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes one member at a time, and reads it back. A server may normalise, compute or ignore a member, so an update is
 * lost only if the old value stays although the answer showed the new one, or if no member can be changed at all.
 */
record UpdateProbes(ProbeSession session, MemberUpdates updates, OperationProber reader) {
    void run() {
        ProbeExchange first = reader.send(updates.read());
        if (!first.isAccepted() || !(first.body(session.protocol()) instanceof Obj)) {
            return;
        }
        if (updates.visible(first).isEmpty() && !updates.settable(first).isEmpty()) {
            updates.prober().gap("a read shows none of the members that it sets, so a lost update would go unseen");
        }
        Map<String, ProbeExchange> unsaved = new LinkedHashMap<>();
        // A value far from the old one may be clamped to it, and a near one rounded to it.
        if (!savesAny(first, false, unsaved)
                && !savesAny(first, true, unsaved)
                && 2 * unsaved.size() > updates.settable(first).size()) {
            reader.send(readAfter(first, unsaved.values()));
        } else if (!unsaved.isEmpty()) {
            updates.prober()
                    .gap("an update left " + String.join(", ", unsaved.keySet()) + " unchanged, which may be meant");
        }
    }

    /** It also gives true if there is nothing more to learn. */
    private boolean savesAny(ProbeExchange first, boolean isNear, Map<String, ProbeExchange> unsaved) {
        boolean hasSaved = false;
        ProbeExchange before = first;
        for (String name : updates.visible(first)) {
            Optional<ProbeExchange> update = updates.changing(before, name, isNear)
                    .filter(any -> updates.prober().isAnswering())
                    .map(updates.prober()::send)
                    .filter(exchange -> exchange.isAccepted() && exchange.status() != 202);
            if (update.isEmpty()) {
                continue;
            }
            Optional<Value> sent =
                    BodyRecords.single(update.get().probe().body()).get(name);
            boolean isClaimed = sent.equals(memberOf(update.get(), name));
            ProbeExchange after = reader.send(isClaimed ? readAfter(before, List.of(update.get())) : updates.read());
            if (!after.isAccepted() || !updates.prober().isAnswering()) {
                return true;
            }
            boolean isSaved = !memberOf(after, name).equals(memberOf(before, name));
            if (isSaved || isClaimed) {
                hasSaved = true;
                unsaved.remove(name);
            } else {
                unsaved.put(name, update.get());
            }
            before = after;
        }
        return hasSaved;
    }

    private ProbeRequest readAfter(ProbeExchange before, Collection<ProbeExchange> writes) {
        return updates.read()
                .meant(ProbeRequest.Intent.AFTER_UPDATE)
                .after(Stream.concat(Stream.of(before), writes.stream()).toArray(ProbeExchange[]::new));
    }

    private Optional<Value> memberOf(ProbeExchange exchange, String name) {
        return BodyRecords.single(exchange.body(session.protocol())).get(name);
    }
}
