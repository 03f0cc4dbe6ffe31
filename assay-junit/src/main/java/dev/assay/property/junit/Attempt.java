package dev.assay.property.junit;

import dev.assay.gen.Gen;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try at a value, which a filter may have turned down. */
record Attempt<T>(@Nullable T value, boolean isWanted) {
    /** As many values as {@link Gen#filter} tries. */
    private static final int ROUND = 32;

    /** Filters whole rounds of attempts, so that it tries 1,024 values before it discards the case. */
    @SuppressWarnings("NullAway") // A wanted value is null only if its generator made it so.
    static <T> Arbitrary<T> firstWanted(Gen<Attempt<T>> attempts) {
        Gen<Attempt<T>> rounds = Gen.from(draw -> {
            int[] misses = {0};
            return draw.from(attempts.filter(attempt -> attempt.isWanted || ++misses[0] == ROUND));
        });
        return Arbitraries.from(rounds.filter(Attempt::isWanted).map(Attempt::value));
    }

    static <T> Gen<Attempt<T>> catching(Gen<T> gen, List<Class<? extends Throwable>> ignored) {
        return Gen.from(draw -> {
            try {
                return new Attempt<>(draw.from(gen), true);
            } catch (Throwable thrown) {
                if (ignored.stream().noneMatch(type -> type.isInstance(thrown))) {
                    throw thrown;
                }
                return new Attempt<>(null, false);
            }
        });
    }
}
