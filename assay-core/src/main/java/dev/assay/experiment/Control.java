package dev.assay.experiment;

import java.util.List;
import java.util.OptionalDouble;

/** Faults to plant one at a time, and how many of them the check must catch. */
public final class Control<O> {
    private final Iterable<Fault<O>> faults;
    private final OptionalDouble share;
    private final String remedy;

    private Control(Iterable<Fault<O>> faults, OptionalDouble share, String remedy) {
        this.faults = faults;
        this.share = share;
        this.remedy = remedy;
    }

    /** One fault, which must be caught. The remedy tells the user what to change if it is not. */
    public static <O> Control<O> of(Fault<O> fault, String remedy) {
        return anyOf(List.of(fault), remedy);
    }

    /** Stops at the first fault that is caught. The faults may be made lazily, and must be bounded. */
    public static <O> Control<O> anyOf(Iterable<Fault<O>> faults, String remedy) {
        return new Control<>(faults, OptionalDouble.empty(), remedy);
    }

    /** Tries every fault. At least one must be caught, and at least this share of those that take effect. */
    public static <O> Control<O> shareOf(Iterable<Fault<O>> faults, double share, String remedy) {
        return new Control<>(faults, OptionalDouble.of(share), remedy);
    }

    public Iterable<Fault<O>> faults() {
        return faults;
    }

    /** Present if every fault is to be tried. */
    public OptionalDouble share() {
        return share;
    }

    public String remedy() {
        return remedy;
    }
}
