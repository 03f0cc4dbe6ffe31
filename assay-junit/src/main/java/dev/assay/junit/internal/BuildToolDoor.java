package dev.assay.junit.internal;

import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CallingTest;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.run.FrontDoor;
import dev.assay.internal.text.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Rerun lines as commands of Maven, or of Gradle if that runs the tests. */
record BuildToolDoor(TestId test, int ordinal, RunProperties properties, RunHeader run) implements FrontDoor {
    @Override
    public String rerun(String check) {
        return command(Map.of("only", RunProperties.asItem(check)));
    }

    @Override
    public String replay(String check, Path finding) {
        return command(Map.of("replay", Folders.shown(finding, RunProperties.directory())));
    }

    @Override
    public Optional<String> keep(String check, Path runFolder) {
        return Optional.of(rerun(check) + " " + Text.shellWord("-Dassay.keep=" + RunProperties.asItem(check)));
    }

    @Override
    public Optional<CallingTest> caller() {
        return Optional.of(test.caller(ordinal));
    }

    private String command(Map<String, String> selector) {
        Map<String, String> settings = new LinkedHashMap<>(selector);
        if (properties.profile() == Profile.LONG || properties.get("seed").isPresent()) {
            settings.put("seed", String.valueOf(run.seed()));
        }
        for (String name : List.of("profile", "set", "allow-host", "min-proof")) {
            properties.get(name).ifPresent(value -> settings.put(name, value));
        }
        List<String> words = new ArrayList<>(GradleTask.current()
                .map(task -> task.command(test))
                .orElseGet(() -> maven(test, RunProperties.directory())));
        settings.forEach((name, value) -> words.add("-Dassay." + name + "=" + value));
        return words.stream().map(Text::shellWord).collect(Collectors.joining(" "));
    }

    static List<String> maven(TestId test, Path module) {
        List<String> words = new ArrayList<>(List.of("mvn", "test"));
        if (Files.exists(module.resolveSibling("pom.xml"))) {
            words.addAll(List.of(
                    "-pl", String.valueOf(module.getFileName()), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"));
        }
        String className = test.testClass().getName();
        // A Kotlin name may hold what Surefire reads as syntax. There, a question mark stands for any character.
        words.add("-Dtest=" + className.substring(className.lastIndexOf('.') + 1) + "#"
                + test.method().replaceAll("[,+#!%()]", "?"));
        return words;
    }
}
