package dev.assay.mutation.internal.jvm;

import dev.assay.internal.gate.CheckContext;
import dev.assay.mutation.internal.engine.MutantOutcome;
import dev.assay.mutation.internal.engine.MutantResult;
import dev.assay.mutation.internal.engine.MutantTally;
import dev.assay.mutation.internal.jvm.project.TestedModule;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests of all modules. A mutant meets those of its own module, and then those of the modules that depend on it. */
final class ProjectTests implements Closeable {
    private final CheckContext context;
    private final List<TestedModule> modules;
    private final MutatedClasses classes;
    private final MutantTally tally;
    private final Map<TestedModule, ModuleTests> surveyed = new HashMap<>();
    /** Only this one has its JVMs running. */
    private @Nullable ModuleTests current;
    /** The tests that last reached a mutant. */
    private @Nullable ModuleTests controlled;

    ProjectTests(CheckContext context, List<TestedModule> modules, MutatedClasses classes, MutantTally tally) {
        this.context = context;
        this.modules = modules;
        this.classes = classes;
        this.tally = tally;
    }

    /** Gives the tally each outcome as soon as it is certain. The mutants that there was no time for are missing. */
    Map<JvmMutant, MutantResult> tryAll(List<JvmMutant> mutants) throws IOException, InterruptedException {
        Map<JvmMutant, MutantResult> certain = new ConcurrentHashMap<>();
        Map<JvmMutant, MutantResult> soFar = new ConcurrentHashMap<>();
        Set<Path> mutated = mutants.stream().map(JvmMutant::classes).collect(Collectors.toSet());
        Map<Path, List<TestedModule>> users = new HashMap<>();
        for (TestedModule module : modules) {
            if (module.classPath().stream().anyMatch(mutated::contains)
                    && !testClassNames(module).isEmpty()) {
                module.classPath().stream()
                        .distinct()
                        .forEach(entry -> users.computeIfAbsent(entry, key -> new ArrayList<>())
                                .add(module));
            }
        }
        Map<JvmMutant, Integer> modulesLeft = new ConcurrentHashMap<>();
        BiConsumer<JvmMutant, MutantResult> record = (mutant, result) -> {
            MutantResult joined = soFar.merge(mutant, result, ProjectTests::joined);
            if (modulesLeft.merge(mutant, -1, Integer::sum) == 0 || !joined.isMissed()) {
                certain.put(mutant, joined);
                tally.add(joined);
            }
        };
        for (JvmMutant mutant : mutants) {
            modulesLeft.put(
                    mutant, users.getOrDefault(mutant.classes(), List.of()).size() + 1);
            record.accept(mutant, new MutantResult(mutant.shown(), MutantOutcome.UNCOVERED, List.of()));
        }
        for (TestedModule module : modules) {
            List<JvmMutant> open = mutants.stream()
                    .filter(mutant -> !certain.containsKey(mutant)
                            && users.getOrDefault(mutant.classes(), List.of()).contains(module))
                    .toList();
            if (!open.isEmpty() && (surveyed.isEmpty() || tally.hasTime())) {
                testsOf(module).tryAll(open, record);
            }
        }
        return certain;
    }

    /** Where no test reached any mutant, there is no catch that unchanged code could disprove. */
    MutantOutcome tryUnchanged() throws IOException, InterruptedException {
        return controlled == null ? MutantOutcome.SURVIVED : controlled.tryUnchanged();
    }

    @Override
    public void close() throws IOException {
        if (controlled != null) {
            controlled.close();
        }
        if (current != null) {
            current.close();
        }
    }

    private ModuleTests testsOf(TestedModule module) throws IOException, InterruptedException {
        ModuleTests tests = surveyed.get(module);
        if (current != null && !current.equals(tests)) {
            current.close();
        }
        if (tests == null) {
            tests = new ModuleTests(context, module, testClassNames(module), classes, tally);
            surveyed.put(module, tests);
        }
        current = tests;
        controlled = tests.reachesMutants() ? tests : controlled;
        return tests;
    }

    private static List<String> testClassNames(TestedModule module) throws IOException {
        List<String> names = module.testClassNames();
        if (!names.isEmpty() && module.usesTestNg() && !module.frameworks().hasAny()) {
            throw TestSurvey.onlyTestNg(module);
        }
        return module.frameworks().hasAny() ? names : List.of();
    }

    private static MutantResult joined(MutantResult earlier, MutantResult later) {
        if (!later.isMissed() || earlier.outcome() == MutantOutcome.UNCOVERED) {
            return later;
        }
        return new MutantResult(
                earlier.mutant(),
                earlier.outcome(),
                Stream.concat(earlier.tests().stream(), later.tests().stream())
                        .distinct()
                        .toList());
    }
}
