package dev.assay.internal.mutation;

import dev.assay.internal.classpath.SubjectClasses;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Where faults go, and of what kinds.
 *
 * @param rank the lowest that is mutated. Unless it is that of libraries, those are not even loaded again.
 */
public record MutationScope(SubjectClasses subject, SubjectClasses.Rank rank, Set<MutationOperator> operators) {
    /** The classes as they are, with fresh statics. */
    static MutationScope plain(SubjectClasses subject) {
        return new MutationScope(subject, SubjectClasses.Rank.LIBRARY, Set.of());
    }

    boolean mutates(String className, Path source) {
        return !operators.isEmpty()
                && subject.rankOf(className, source)
                        .filter(own -> own.compareTo(rank) <= 0)
                        .isPresent();
    }

    boolean isTest(String className, Path source) {
        return !operators.isEmpty() && (subject.testOutput().contains(source) || subject.isInEntry(className));
    }

    /** Scopes with equal keys load the same classes, with the same probes. */
    Object loaderKey() {
        return List.of(
                rank,
                subject.named(),
                subject.testOutput(),
                subject.named().isEmpty() && !subject.testOutput().isEmpty() ? "" : subject.entry());
    }

    boolean reloads(String className, Path source) {
        if (subject.testOutput().contains(source) || mutates(className, source)) {
            return true;
        }
        return !SubjectClasses.isTooling(className)
                && (rank == SubjectClasses.Rank.LIBRARY || SubjectClasses.isOwn(source));
    }
}
