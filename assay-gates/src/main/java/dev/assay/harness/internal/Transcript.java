package dev.assay.harness.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a test program said, in terms that both protocols share.
 *
 * @param names every test that it reported, skipped or not
 * @param executed how many of them could have failed
 * @param breaches broken rules of the protocol, each with an identity that does not depend on counts
 * @param passingLine one passing line as it was printed, for the control
 * @param overflowed whether it reported more than the limit, so that the rest was not read
 */
public record Transcript(
        Set<String> names,
        int executed,
        List<Failure> failures,
        Map<String, String> breaches,
        Optional<String> bailOut,
        Optional<String> passingLine,
        boolean overflowed) {
    static final int MAX_TESTS = 1_000_000;
    private static final long MAX_CHARACTERS = 64 << 20;

    public record Failure(String name, String detail) {}

    Transcript withFailures(List<Failure> more) {
        List<Failure> all = Stream.concat(failures.stream(), more.stream()).toList();
        return new Transcript(names, executed, all, breaches, bailOut, passingLine, overflowed);
    }

    /** Collects a transcript within the limits. */
    static final class Builder {
        private final Set<String> names = new LinkedHashSet<>();
        private final List<Failure> failures = new ArrayList<>();
        private final Map<String, String> breaches = new LinkedHashMap<>();
        private Optional<String> bailOut = Optional.empty();
        private Optional<String> passingLine = Optional.empty();
        private int executed;
        private int lines;
        private long characters;
        private long detailCharacters;

        /** Counts a test line against the limits, and says whether there was room for it. */
        boolean admit(String line) {
            if (!isFull()) {
                lines++;
                characters += line.length();
            }
            return !isFull();
        }

        /** Diagnostics are dropped once they would take much room, since the verdict does not need them. */
        boolean admitDetail(String text) {
            detailCharacters += text.length();
            return detailCharacters <= MAX_CHARACTERS;
        }

        void passed(String name, String line) {
            ran(name);
            passingLine = passingLine.or(() -> Optional.of(line));
        }

        void ran(String name) {
            names.add(name);
            executed++;
        }

        void skipped(String name) {
            names.add(name);
        }

        void failed(String name, String detail) {
            failures.add(new Failure(name, detail));
        }

        void breach(String identity, String message) {
            breaches.putIfAbsent(identity, message);
        }

        void bailOut(String reason) {
            bailOut = Optional.of(reason);
        }

        boolean hasEnded() {
            return bailOut.isPresent() || isFull();
        }

        Transcript build() {
            return new Transcript(names, executed, failures, breaches, bailOut, passingLine, isFull());
        }

        private boolean isFull() {
            return lines > MAX_TESTS || characters > MAX_CHARACTERS;
        }
    }
}
