package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.coverage.LineProbes;
import dev.assay.internal.coverage.LineTable;
import dev.assay.internal.coverage.SubjectFiles;
import dev.assay.internal.fuzzing.FuzzReach;
import dev.assay.internal.fuzzing.search.BranchProbeInserter;
import dev.assay.internal.fuzzing.search.UntakenBranches;
import dev.assay.internal.mutation.LoadedClasses;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Measures what inputs reach, in a worker that has probes in the subject from its start. */
final class ReachMeter {
    private final SubjectClasses subject;
    private final LineTable lines = new LineTable();
    private final UntakenBranches branches = new UntakenBranches();
    private final LoadedClasses loaded;

    ReachMeter(Instrumentation instrumentation, SubjectClasses subject, FuzzInstrumenter classes) {
        this.subject = subject;
        this.loaded = new LoadedClasses(
                instrumentation,
                (name, loader, domain) -> loader.equals(ClassLoader.getSystemClassLoader()) && classes.isSubject(name));
        loaded.rewrite(
                name -> true, (name, bytes) -> BranchProbeInserter.withProbes(name, lines.withProbes(name, bytes)));
    }

    /** It counts the project's own classes if any ran, and otherwise the libraries that did. */
    FuzzReach measure(TargetRunner runner, List<byte[]> inputs, Duration limit) {
        runner.hangs().prepare(limit);
        for (byte[] input : inputs) {
            runner.run(runner.target().code(), input.clone());
            if (runner.repairs(input)) {
                runner.run(runner.target().code(), runner.repaired(input));
            }
            branches.count();
        }
        BitSet reached = new BitSet();
        LineProbes.takeHits().keySet().forEach(reached::set);
        Set<String> counted = new HashSet<>();
        for (Path source : bestSources()) {
            new SubjectFiles(name -> subject.rankOf(name, source).isPresent(), (name, bytes) -> {
                        counted.add(name);
                        lines.addUnloaded(name, bytes);
                    })
                    .read(source);
        }
        List<LineCoverage.OfClass> classes = LineCoverage.of(lines.places(), reached).classes().stream()
                .filter(each -> counted.contains(each.name()))
                .toList();
        return new FuzzReach(new LineCoverage(classes), branches.in(counted::contains));
    }

    private Set<Path> bestSources() {
        SortedMap<SubjectClasses.Rank, Set<Path>> byRank = new TreeMap<>();
        for (Class<?> type : loaded.all()) {
            Path source = ClassPath.sourceOf(type).orElseThrow();
            byRank.computeIfAbsent(subject.rankOf(type.getName(), source).orElseThrow(), rank -> new HashSet<>())
                    .add(source);
        }
        return byRank.values().stream().findFirst().orElse(Set.of());
    }
}
