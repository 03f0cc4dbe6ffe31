package dev.assay.consumer.internal.published;

import dev.assay.consumer.internal.install.UseResult;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.settings.Settings;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;

/** Checks each published jar as a Java module, against what the user pinned and against the jars before it. */
final class ModuleDescriptorCheck {
    private final Map<String, String> artifactByName = new HashMap<>();
    private final Map<String, String> artifactByPackage = new HashMap<>();

    UseResult check(String artifact, Path jar, List<Path> classPath, Settings pinned) throws IOException {
        if (!declaresName(jar)) {
            String unnamed = artifact + " has neither a module-info nor an Automatic-Module-Name";
            return pinned.has(LibraryKeys.NAME) || pinned.has(LibraryKeys.EXPORTS)
                    ? UseResult.of(List.of(finding(artifact, "name", unnamed)))
                    : UseResult.noting(unnamed + ", so its module name depends on its file name");
        }
        try {
            ModuleDescriptor module =
                    ModuleFinder.of(jar).findAll().iterator().next().descriptor();
            List<Finding> problems = new ArrayList<>(clashes(artifact, module));
            problems.addAll(departures(artifact, module, pinned));
            if (!module.isAutomatic()) {
                unresolvable(artifact, module, classPath).ifPresent(problems::add);
            }
            boolean isClosed =
                    exportsOf(module).isEmpty() && module.provides().isEmpty() && !pinned.has(LibraryKeys.EXPORTS);
            return UseResult.of(problems)
                    .and(isClosed ? UseResult.noting(module.name() + " exports no package") : UseResult.NONE);
        } catch (FindException e) {
            if (causeOf(e).startsWith("Unsupported major.minor version")) {
                throw new Inconclusive(
                        "the module-info of " + artifact + " is for a later Java than Assay runs on",
                        "Set JAVA_HOME to the JDK that compiled it.");
            }
            return UseResult.of(
                    List.of(finding(artifact, "invalid", artifact + " is not a valid module: " + causeOf(e))));
        }
    }

    /** The jars that can be modules. The others can serve only on the class path. */
    static List<Path> modulesAmong(List<Path> jars) {
        Map<String, Path> byName = new LinkedHashMap<>();
        for (Path jar : jars) {
            try {
                ModuleFinder.of(jar)
                        .findAll()
                        .forEach(
                                module -> byName.putIfAbsent(module.descriptor().name(), jar));
            } catch (FindException notAModule) {
                // Whatever requires it will say that it is not found.
            }
        }
        return List.copyOf(byName.values());
    }

    private List<Finding> clashes(String artifact, ModuleDescriptor module) {
        List<Finding> clashes = new ArrayList<>();
        String namesake = artifactByName.putIfAbsent(module.name(), artifact);
        if (namesake != null) {
            clashes.add(
                    finding(artifact, "twin", artifact + " and " + namesake + " are both the module " + module.name()));
        }
        for (String name : new TreeSet<>(module.packages())) {
            String other = artifactByPackage.putIfAbsent(name, artifact);
            if (other != null) {
                clashes.add(finding(
                        artifact,
                        name,
                        artifact + " and " + other + " split the package " + name + ", which modules may not"));
            }
        }
        return clashes;
    }

    private static List<Finding> departures(String artifact, ModuleDescriptor module, Settings pinned) {
        List<Finding> departures = new ArrayList<>();
        pinned.find(LibraryKeys.NAME)
                .filter(name -> !name.equals(module.name()))
                .ifPresent(name -> departures.add(
                        finding(artifact, "name", artifact + " is the module " + module.name() + ", not " + name)));
        pinned.find(LibraryKeys.EXPORTS).ifPresent(expected -> {
            Set<String> exported = exportsOf(module);
            expected.stream()
                    .filter(name -> !exported.contains(name))
                    .forEach(name ->
                            departures.add(finding(artifact, "export " + name, artifact + " does not export " + name)));
            exported.stream()
                    .filter(name -> !expected.contains(name))
                    .forEach(name -> departures.add(finding(
                            artifact,
                            "export " + name,
                            artifact + " exports " + name + ", which 'exports' does not list")));
        });
        return departures;
    }

    private static Optional<Finding> unresolvable(String artifact, ModuleDescriptor module, List<Path> classPath) {
        try {
            ModuleFinder jars = ModuleFinder.of(modulesAmong(classPath).toArray(Path[]::new));
            Configuration.empty().resolve(ModuleFinder.ofSystem(), jars, Set.of(module.name()));
            return Optional.empty();
        } catch (FindException | ResolutionException e) {
            return Optional.of(
                    finding(artifact, "resolve", artifact + " does not resolve on the module path: " + causeOf(e)));
        }
    }

    private static Set<String> exportsOf(ModuleDescriptor module) {
        return module.isAutomatic()
                ? new TreeSet<>(module.packages())
                : module.exports().stream()
                        .filter(export -> !export.isQualified())
                        .map(ModuleDescriptor.Exports::source)
                        .collect(Collectors.toCollection(TreeSet::new));
    }

    private static boolean declaresName(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            Manifest manifest = file.getManifest();
            return file.getEntry("module-info.class") != null
                    || (manifest != null && manifest.getMainAttributes().getValue("Automatic-Module-Name") != null);
        }
    }

    private static String causeOf(RuntimeException e) {
        return String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
    }

    private static Finding finding(String artifact, String aspect, String message) {
        return Finding.of("module", artifact + " " + aspect, message);
    }
}
