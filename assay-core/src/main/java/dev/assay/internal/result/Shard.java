package dev.assay.internal.result;

import dev.assay.internal.text.Figures;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One of the parts that a run was split into.
 *
 * @param index from 1
 * @param commit empty outside a repository
 * @param config a digest of all that decides which checks the whole run has, and how they are set
 */
public record Shard(int index, int count, String commit, String config) {
    public static final int MAX_COUNT = 10_000;

    public Shard {
        Present.require(commit, config);
        if (index < 1 || index > count || count > MAX_COUNT) {
            throw new IllegalArgumentException(
                    "a shard is I/N, with I from 1 to N and N at most " + Figures.count(MAX_COUNT));
        }
    }

    /** Its share of the names. They are dealt out in sorted order, so every shard agrees with no coordinator. */
    public Set<String> shareOf(Collection<String> names) {
        List<String> sorted = names.stream().sorted().toList();
        return IntStream.iterate(index - 1, at -> at < sorted.size(), at -> at + count)
                .mapToObj(sorted::get)
                .collect(Collectors.toSet());
    }
}
