package dev.assay.consumer.internal.published;

import static java.util.Objects.requireNonNull;

import dev.assay.consumer.internal.install.UseResult;
import dev.assay.experiment.Finding;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.text.Spelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the resolved modules to use: their classes, their module descriptors, and then the samples. */
public record PublishedModulesCheck(
        CheckContext context, Path jdk, List<PublishedModule> published, ResolvedJars resolution) {
    public UseResult run() throws IOException, InterruptedException {
        UseResult usage = UseResult.counting("modules", published.size()).and(UseResult.of(resolution.problems()));
        Map<String, Settings> pinned = context.settings().map(LibraryKeys.MODULES);
        usage = usage.and(UseResult.of(unpublished(pinned.keySet())));
        ModuleDescriptorCheck descriptors = new ModuleDescriptorCheck();
        SamplePrograms samples = new SamplePrograms(context, jdk);
        for (Map.Entry<PublishedModule, ResolvedJars.Jars> resolved :
                resolution.alone().entrySet()) {
            PublishedModule module = resolved.getKey();
            Path jar = requireNonNull(resolution.ownJars().get(module));
            Settings own = pinned.getOrDefault(module.name(), Settings.NONE);
            context.display().progress("loading " + module.name());
            usage = usage.and(new ClassLoadingCheck(
                                    context,
                                    jdk,
                                    module,
                                    jar,
                                    resolved.getValue().runtime())
                            .run())
                    .and(descriptors.check(
                            module.name(), jar, resolved.getValue().runtime(), own))
                    .and(samples.run(own.list(LibraryKeys.SAMPLES), resolved.getValue()));
        }
        if (resolution.together().isPresent()) {
            usage = usage.and(samples.run(
                    context.settings().list(LibraryKeys.SAMPLES),
                    resolution.together().get()));
        } else if (resolution.problems().isEmpty()) {
            usage = usage.and(
                    UseResult.of(List.of(Finding.of("unresolved", "", "the modules cannot be resolved together"))));
        }
        return usage;
    }

    private List<Finding> unpublished(Set<String> expected) {
        List<String> jars = resolution.ownJars().keySet().stream()
                .map(PublishedModule::name)
                .toList();
        return expected.stream()
                .filter(name -> !jars.contains(name))
                .map(name -> Finding.of(
                        "unpublished", name, "no jar named " + name + " is published. " + Spelling.hint(name, jars)))
                .toList();
    }
}
