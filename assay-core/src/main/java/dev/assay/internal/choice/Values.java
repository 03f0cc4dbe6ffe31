package dev.assay.internal.choice;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Passes that change one choice at a time. */
final class Values {
    private static final int SMALL = 6;
    private static final int ASCII = 128;
    private static final int FEW_CHOICES = 64;

    private Values() {}

    static void lowerEach(Search search) {
        for (int position = 0; position < search.best().size(); position++) {
            if (search.best().isSimplest(position)) {
                continue;
            }
            switch (search.best().domain(position).role()) {
                case NUMBER, CHARACTER -> lowerWhole(search, position);
                case REAL -> lowerReal(search, position);
                case BRANCH -> Trees.lowerBranch(search, position);
                case MORE -> {}
            }
        }
    }

    /** Tries values that a bisection passes over, for failures that do not lie beyond a threshold. */
    static void probeEach(Search search) {
        Trace trace = search.best();
        for (int position = 0; position < trace.size(); position++) {
            if (!Pairs.canLower(trace, position)) {
                continue;
            }
            long distance = trace.domain(position).distance(trace.value(position));
            boolean everyAscii = trace.is(position, Domain.Role.CHARACTER) && trace.size() <= FEW_CHOICES;
            for (long probe : probes(distance, everyAscii ? ASCII : SMALL)) {
                if (search.improves(trace.with(position, towards(trace, position, probe)))) {
                    return;
                }
            }
        }
    }

    /** The value on the same side of the simplest as the present one, at this distance. */
    static long towards(Trace trace, int position, long distance) {
        long simplest = trace.domain(position).simplest();
        return trace.value(position) >= simplest ? simplest + distance : simplest - distance;
    }

    private static long[] probes(long distance, int small) {
        LongStream remainders = LongStream.of(10, 100, 1_000, 1 << 8, 1 << 16, 1L << 32)
                .map(modulus -> Long.remainderUnsigned(distance, modulus));
        LongStream quotients = LongStream.of(3, 5, 7, 10).map(divisor -> Long.divideUnsigned(distance, divisor));
        LongStream steps = LongStream.of(3, 4, 5, 7, 8, 10, 100, 1_000, Long.highestOneBit(distance))
                .map(step -> distance - step);
        return Stream.of(LongStream.range(0, small), remainders, quotients, steps)
                .flatMapToLong(probes -> probes)
                .filter(probe -> Long.compareUnsigned(probe, distance) < 0)
                .toArray();
    }

    private static void lowerWhole(Search search, int position) {
        Trace trace = search.best();
        Domain domain = trace.domain(position);
        Descent.from(
                domain.distance(trace.value(position)),
                search,
                distance -> trace.with(position, towards(trace, position, distance)));
        Trace lowered = search.best();
        if (position < lowered.size() && domain.min() < 0 && domain.max() > 0 && !lowered.isSimplest(position)) {
            long value = lowered.value(position);
            search.improves(
                    lowered.with(position, value < 0 ? -(value == Long.MIN_VALUE ? value + 1 : value) : 1 - value));
        }
    }

    private static void lowerReal(Search search, int position) {
        Trace trace = search.best();
        Reals domain = (Reals) trace.domain(position);
        double start = Reals.real(trace.value(position));
        double largest = domain.single() ? Float.MAX_VALUE : Double.MAX_VALUE;
        for (double plain : new double[] {0, 1, -1, largest, -largest, Double.POSITIVE_INFINITY, Math.abs(start)}) {
            search.improves(trace.with(position, Reals.bits(plain)));
        }
        double real = Reals.real(search.best()
                .recording()
                .values()[Math.min(position, search.best().size() - 1)]);
        if (!Double.isFinite(real) || !search.best().is(position, Domain.Role.REAL)) {
            return;
        }
        if (Math.abs(real) >= 0x1p53) {
            // Bits order positive doubles by size, and all of these are whole.
            long floor = Reals.bits(0x1p52);
            Descent.from(
                    Reals.bits(Math.abs(real)) - floor,
                    search,
                    above -> trace.with(position, Reals.bits(Math.copySign(Reals.real(floor + above), real))));
        } else {
            lowerDecimal(search, position, real, domain.places(real));
        }
    }

    /** Rounds to as few places as still fail, and then lowers the digits that are left. */
    private static void lowerDecimal(Search search, int position, double real, int places) {
        Trace trace = search.best();
        BigDecimal kept = BigDecimal.valueOf(real).setScale(places, RoundingMode.HALF_EVEN);
        for (int fewer = 0; fewer < kept.scale(); fewer++) {
            for (RoundingMode mode : List.of(RoundingMode.DOWN, RoundingMode.UP)) {
                BigDecimal rounded = kept.setScale(fewer, mode);
                if (search.improves(trace.with(position, Reals.bits(rounded.doubleValue())))) {
                    kept = rounded;
                }
            }
        }
        int scale = kept.scale();
        Descent.from(kept.unscaledValue().abs().longValue(), search, digits -> {
            double size = BigDecimal.valueOf(digits, scale).doubleValue();
            return trace.with(position, Reals.bits(Math.copySign(size, real)));
        });
    }
}
