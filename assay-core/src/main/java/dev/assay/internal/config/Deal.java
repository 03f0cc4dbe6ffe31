package dev.assay.internal.config;

import dev.assay.internal.gate.Definition;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.result.Shard;
import dev.assay.internal.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives one shard its checks. Every shard works out the same deal, so none needs another.
 *
 * @param start the agreed time, for checks whose shards must run at the same moment
 */
public record Deal(Shard shard, Optional<Instant> start) {
    private static boolean isSpread(Definition check) {
        return check.settings().get(Spreading.SPREAD);
    }

    /** Those that are timed come first, so that no shard is kept from one by its other work. */
    public List<Definition> shareOf(List<Definition> selected) {
        if (shard.count() == 1) {
            return selected;
        }
        Set<String> dealt = shard.shareOf(selected.stream()
                .filter(check -> !isSpread(check))
                .map(Definition::name)
                .toList());
        List<Definition> timed = new ArrayList<>();
        List<Definition> others = new ArrayList<>();
        Duration taken = Duration.ZERO;
        for (Definition check : selected) {
            if (!isSpread(check)) {
                if (dealt.contains(check.name())) {
                    others.add(check);
                }
                continue;
            }
            Spreading spreading = check.gate().spreading().orElseThrow();
            Settings share = spreading.share(check.settings(), shard).with(Spreading.SHARD, shard);
            Optional<Duration> slot = spreading.slot(check.settings());
            if (slot.isPresent()) {
                Instant at = agreedTime(check).plus(taken);
                timed.add(new Definition(check.name(), check.gate(), share.with(Spreading.START, at)));
                taken = taken.plus(slot.get());
            } else {
                others.add(new Definition(check.name(), check.gate(), share));
            }
        }
        return Stream.concat(timed.stream(), others.stream()).toList();
    }

    private Instant agreedTime(Definition check) {
        return start.orElseThrow(() -> check.settings()
                .error(Spreading.SPREAD, "its shards must start together, so give them all the same --start-at"));
    }
}
