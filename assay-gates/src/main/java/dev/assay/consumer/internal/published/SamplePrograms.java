package dev.assay.consumer.internal.published;

import dev.assay.consumer.internal.install.FinishedCommand;
import dev.assay.consumer.internal.install.UseResult;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.ClassFiles;
import dev.assay.internal.classpath.ClassOutline;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.Globs;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.process.Launch;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compiles the user's samples against what a user compiles with, and runs each main class with what a user runs with. */
record SamplePrograms(CheckContext context, Path jdk) {
    /** Each file or folder is one program. */
    UseResult run(List<Path> patterns, ResolvedJars.Jars jars) throws IOException, InterruptedException {
        UseResult usage = UseResult.NONE;
        for (Path pattern : patterns) {
            List<Path> samples = Globs.matches(context.directory().resolve(pattern));
            if (samples.isEmpty()) {
                throw new Inconclusive("no sample is at " + pattern, "Correct 'samples'.");
            }
            for (Path sample : samples) {
                usage = usage.and(UseResult.counting("samples", 1)).and(run(sample, jars));
            }
        }
        return usage;
    }

    private UseResult run(Path sample, ResolvedJars.Jars jars) throws IOException, InterruptedException {
        String name = "the sample " + Folders.shown(sample, context.directory());
        List<Path> sources = Folders.files(sample).stream()
                .filter(file -> file.toString().endsWith(".java"))
                .toList();
        if (sources.isEmpty()) {
            throw new Inconclusive(name + " holds no Java file", "Correct 'samples'.");
        }
        context.display().progress(name);
        Path classes = context.workspace().scratch("sample");
        boolean isModular = sources.stream().anyMatch(file -> file.endsWith("module-info.java"));
        List<String> arguments = new ArrayList<>(List.of("-encoding", "UTF-8", "-d", classes.toString()));
        arguments.addAll(path(classes, jars.compile(), isModular));
        sources.forEach(source -> arguments.add(source.toString()));
        Optional<Finding> failure = FinishedCommand.requiringStart(
                        JdkTool.JAVAC.launch(jdk, "javac", arguments, context), context)
                .failure("sample", "compiling " + name);
        return failure.isPresent() ? UseResult.of(failure) : runMains(name, classes, jars.runtime(), isModular);
    }

    private UseResult runMains(String name, Path classes, List<Path> jars, boolean isModular)
            throws IOException, InterruptedException {
        List<String> mains = mainClasses(classes);
        UseResult usage = mains.isEmpty()
                ? UseResult.noting(name + " has no main method, so it was only compiled")
                : UseResult.NONE;
        for (String main : mains) {
            List<String> arguments = new ArrayList<>(path(classes, jars, isModular));
            arguments.addAll(
                    isModular ? List.of("-ea", "--module", moduleIn(classes) + "/" + main) : List.of("-ea", main));
            Launch launch = JdkTool.JAVA
                    .launch(jdk, "sample", arguments, context)
                    .in(context.workspace().scratch("work"));
            usage = usage.and(UseResult.of(FinishedCommand.of(launch, context)
                    .failure("sample", mains.size() == 1 ? name : main + " of " + name)));
        }
        return usage;
    }

    private static List<String> path(Path classes, List<Path> jars, boolean isModular) {
        List<Path> all = new ArrayList<>(isModular ? ModuleDescriptorCheck.modulesAmong(jars) : jars);
        all.add(0, classes);
        return List.of(isModular ? "--module-path" : "--class-path", ClassPath.joined(all));
    }

    private static String moduleIn(Path classes) {
        return ModuleFinder.of(classes).findAll().iterator().next().descriptor().name();
    }

    private static List<String> mainClasses(Path classes) throws IOException {
        List<String> mains = new ArrayList<>();
        try (ClassFiles files = ClassFiles.open(classes)) {
            for (ClassFiles.Entry entry : files.entries()) {
                if (ClassOutline.of(files.read(entry.path()))
                        .filter(ClassOutline::hasMain)
                        .isPresent()) {
                    mains.add(entry.className());
                }
            }
        }
        return mains;
    }
}
