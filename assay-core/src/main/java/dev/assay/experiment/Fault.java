package dev.assay.experiment;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** A defect that is planted on purpose, and the finding that it should cause. */
public final class Fault<O> {
    /** What a fault changes. Changing the subject proves more, so gates do that where they can. */
    public enum Site {
        SUBJECT,
        OBSERVATION
    }

    private final String description;
    private final Site site;
    private final Callable<Optional<O>> planting;
    private final Predicate<Finding> expected;

    private Fault(String description, Site site, Callable<Optional<O>> planting, Predicate<Finding> expected) {
        this.description = description;
        this.site = site;
        this.planting = planting;
        this.expected = expected;
    }

    /**
     * A fault.
     *
     * @param description to follow the word "caught", such as "a flipped byte in out.txt"
     * @param planting observes with the fault in place, and gives nothing if the fault did not take effect
     * @param expected recognises the finding that counts as a catch
     */
    public static <O> Fault<O> of(
            String description, Site site, Callable<Optional<O>> planting, Predicate<Finding> expected) {
        return new Fault<>(description, site, planting, expected);
    }

    /** Expects a finding of any of these kinds. */
    public static Predicate<Finding> ofKind(String... kinds) {
        Set<String> expected = Set.of(kinds);
        return finding -> expected.contains(finding.kind());
    }

    public String description() {
        return description;
    }

    public Site site() {
        return site;
    }

    public Optional<O> plant() throws Exception {
        return planting.call();
    }

    public boolean expects(Finding finding) {
        return expected.test(finding);
    }
}
