package dev.assay.internal.worker;

import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.gate.CallingTest;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.settings.CommandLine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command line of a worker JVM. */
final class WorkerCommandLine {
    /** What a test may depend on. Agents for coverage and debugging stay behind. */
    private static final Pattern FORWARDED_OPTION = Pattern.compile(
            "(-D(?!java\\.class\\.path|jdk\\.module|sun\\.java)|-Xss|-ea|-da|-enableassertions|--enable-).*");

    private static final Pattern ACCESS_OPTION = Pattern.compile("(--add-(?:opens|exports)=(?:java|jdk)\\.[^=]+)=.*");
    private static final Pattern OWN_PROPERTY = Pattern.compile(
            "(java|jdk|sun|os|user|file|path|line|native|stdin|stdout|stderr|surefire|jacoco-agent)\\..*");

    private static final List<String> COLLECTORS =
            List.of("UseSerialGC", "UseParallelGC", "UseG1GC", "UseZGC", "UseShenandoahGC");

    private WorkerCommandLine() {}

    static CommandLine of(CheckContext context, WorkerSpec spec, Optional<CallingTest> caller) throws IOException {
        Path folder = context.workspace().scratch("worker");
        List<String> options = new ArrayList<>(List.of(
                "-XX:-OmitStackTraceInFastThrow",
                "-XX:ErrorFile=" + context.workspace().stagedLogs().resolve("jvm-crash-%p.log")));
        if (caller.isPresent()) {
            options.addAll(forwardedOptions());
        }
        if (spec.hasAgent()) {
            options.add("-javaagent:" + WorkerAgent.writeJar(folder));
        }
        options.addAll(withOneCollector(spec.jvmOptions()));
        options.add("-cp");
        options.add(ClassPath.joined(Stream.concat(spec.classPath().stream(), ClassPath.ofAssay(spec.job()).stream())
                .distinct()
                .toList()));

        // A file, since a class path can be longer than a command line may be.
        Path file = folder.resolve("options");
        Files.write(
                file,
                options.stream().map(WorkerCommandLine::quoted).toList(),
                Charset.forName(System.getProperty("native.encoding")));
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return CommandLine.of(java.toString(), "@" + file, WorkerMain.class.getName());
    }

    /** Build tools set most properties from inside the JVM, so its command line does not show them. */
    static Map<String, String> forwardedProperties() {
        return System.getProperties().stringPropertyNames().stream()
                .filter(name -> !OWN_PROPERTY.matcher(name).matches())
                .collect(Collectors.toMap(name -> name, name -> System.getProperty(name, "")));
    }

    /** A JVM refuses two collectors. The last in the options turns off the others, and any in the environment. */
    static List<String> withOneCollector(List<String> options) {
        List<String> all = new ArrayList<>(options);
        options.stream()
                .filter(option ->
                        option.equals("-XX:+UseEpsilonGC") || COLLECTORS.contains(option.replace("-XX:+", "")))
                .reduce((earlier, later) -> later)
                .ifPresent(last -> COLLECTORS.stream()
                        .filter(name -> !last.endsWith(name))
                        .forEach(name -> all.add("-XX:-" + name)));
        return all;
    }

    private static List<String> forwardedOptions() {
        List<String> options = new ArrayList<>();
        if (WorkerCommandLine.class.desiredAssertionStatus()) {
            options.add("-ea");
        }
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            Matcher access = ACCESS_OPTION.matcher(option);
            if (access.matches()) {
                // A worker has every module on its class path.
                options.add(access.group(1) + "=ALL-UNNAMED");
            } else if (FORWARDED_OPTION.matcher(option).matches()) {
                options.add(option);
            }
        }
        return options;
    }

    private static String quoted(String option) {
        return '"' + option.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
