package dev.assay.crosscheck.internal;

import java.math.BigDecimal;

/** One field that has a rule, with the reading's value and the reference's before and after it. */
record Field(String name, Rule rule, Object reading, Object before, Object after) {
    Field reading(Object other) {
        return new Field(name, rule, other, before, after);
    }

    /** Whether the reference gave what the rule needs. */
    boolean isComparable() {
        return suitsRule(before) && suitsRule(after);
    }

    boolean admits(Object value) {
        return suitsRule(value) && rule.admits(value, before, after);
    }

    boolean agrees() {
        return admits(reading);
    }

    String reference() {
        return before.equals(after) ? Values.shown(before) : Values.shown(before) + " then " + Values.shown(after);
    }

    private boolean suitsRule(Object value) {
        return rule.needsNumbers() ? value instanceof BigDecimal : value != Values.Absent.MISSING;
    }
}
