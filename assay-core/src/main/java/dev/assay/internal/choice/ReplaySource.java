package dev.assay.internal.choice;

import java.util.ArrayList;
import java.util.List;

/** Recorded choices. It also notes their domains and spans, which is what the shrinker works from. */
final class ReplaySource extends Source {
    private static final int STILL_OPEN = Integer.MAX_VALUE;

    private final Edit edit;
    private final List<Domain> domains = new ArrayList<>();
    private final List<Span> spans = new ArrayList<>();
    private int innermost = -1;
    private int cursor;
    private int limit;

    ReplaySource(Edit edit) {
        this.edit = edit;
        this.limit = edit.values().length;
    }

    Trace trace() {
        List<Span> closed = spans.stream()
                .map(span -> span.end() == STILL_OPEN ? span.endingAt(count) : span)
                .toList();
        return new Trace(recording(), List.copyOf(domains), closed);
    }

    @Override
    long next(Domain domain) {
        domains.add(domain);
        return cursor < limit ? domain.fit(edit.values()[cursor++]) : domain.simplest();
    }

    @Override
    long follow(Domain domain, long rolled) {
        return next(domain);
    }

    @Override
    int plan(int min, int max) {
        return min;
    }

    @Override
    boolean canRetry() {
        return false;
    }

    @Override
    int open(int label) {
        int index = spans.size();
        spans.add(new Span(index, innermost, label, count, STILL_OPEN));
        innermost = index;
        if (index == edit.fenced()) {
            limit = edit.fence();
        }
        return index;
    }

    @Override
    void close(int index) {
        Span span = spans.get(index);
        spans.set(index, span.endingAt(count));
        innermost = span.parent();
        if (index == edit.fenced()) {
            cursor = edit.fence();
            limit = edit.values().length;
        }
    }

    @Override
    void cancel(int index) {
        close(index);
        spans.remove(index);
    }
}
