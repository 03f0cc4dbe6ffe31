package dev.assay.internal.mutation;

import dev.assay.internal.classpath.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Makes throw-away loaders over one class path, and keeps the classes that it has rewritten for them. */
public final class Laboratory {
    private final ClassFiles files;
    private final Map<String, Rewrite> probed = new ConcurrentHashMap<>();
    private final Map<String, Rewrite> counted = new ConcurrentHashMap<>();

    public Laboratory(ClassFiles files) {
        this.files = files;
    }

    /** The classes as they are, with fresh statics. */
    public ThrowawayLoader plain(Subject subject) {
        return new ThrowawayLoader(this, new Scope(subject, Subject.Rank.LIBRARY, Set.of()), null, Long.MAX_VALUE);
    }

    /** Learns which mutants the check reaches. */
    public ThrowawayLoader probing(Scope scope) {
        return new ThrowawayLoader(this, scope, null, Long.MAX_VALUE);
    }

    /** Plants the mutant, and ends a case whose loops turn more often than the limit. */
    public ThrowawayLoader planting(Scope scope, Mutant mutant, long maxTurns) {
        return new ThrowawayLoader(this, scope, mutant, maxTurns);
    }

    ClassFiles files() {
        return files;
    }

    Rewrite rewritten(String className, Path source, int planted) {
        Function<String, Rewrite> rewrite = name -> Rewrite.of(files.read(name, source), planted);
        return switch (planted) {
            case Rewrite.PROBE_ALL -> probed.computeIfAbsent(className, rewrite);
            case Rewrite.NONE -> counted.computeIfAbsent(className, rewrite);
            default -> rewrite.apply(className);
        };
    }

    /**
     * Where faults go, and of what kinds.
     *
     * @param rank the lowest that is mutated. Unless it is that of libraries, those are not even loaded again.
     */
    public record Scope(Subject subject, Subject.Rank rank, Set<Operator> operators) {
        boolean mutates(String className, Path source) {
            return !operators.isEmpty()
                    && subject.rankOf(className, source)
                            .filter(own -> own.compareTo(rank) <= 0)
                            .isPresent();
        }

        boolean reloads(String className, Path source) {
            if (subject.testOutput().contains(source) || mutates(className, source)) {
                return true;
            }
            return !isTooling(className) && (rank == Subject.Rank.LIBRARY || Files.isDirectory(source));
        }
    }

    /** Whether a class is part of Assay, a test framework or an assertion library. */
    public static boolean isTooling(String className) {
        return Subject.TOOLING.stream().anyMatch(className::startsWith);
    }
}
