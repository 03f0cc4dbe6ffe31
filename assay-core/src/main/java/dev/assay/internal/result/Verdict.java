package dev.assay.internal.result;

import java.util.Comparator;
import java.util.stream.Stream;

/** In order of how much attention each needs. */
public enum Verdict {
    PASS,
    VOID,
    FAIL;

    /** The worst of them. No verdict at all is void. */
    public static Verdict overall(Stream<Verdict> verdicts) {
        return verdicts.max(Comparator.naturalOrder()).orElse(VOID);
    }
}
