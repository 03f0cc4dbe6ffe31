package dev.assay.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Doubt;
import dev.assay.experiment.Inconclusive;
import dev.assay.experiment.Judgement;
import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.coverage.LineCoverage;
import dev.assay.internal.coverage.LineProbes;
import dev.assay.internal.mutation.Probes;
import dev.assay.internal.result.Exhibit;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.service.ServiceAgent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Puts the agent into a service's JVMs, and reports what each check reached there. */
public final class AttachedAgent implements ServiceAgent {
    @Override
    public String install(Path folder, List<String> subject) throws IOException {
        Files.write(folder.resolve(AgentServer.SUBJECT), subject);
        Files.write(
                folder.resolve(AgentMain.CLASS_PATH),
                ClassPath.ofAssay(AgentServer.class).stream()
                        .map(entry -> entry.toUri().toString())
                        .toList());
        // Without the second option, an exception that is thrown often loses its stack trace.
        return "\"-javaagent:" + writeJar(folder) + "=" + folder + "\" -XX:-OmitStackTraceInFastThrow";
    }

    @Override
    public void endStartUp(RunningService service) throws IOException {
        List<AgentCalls> agents = AgentClient.in(service.agentFolder());
        if (agents.isEmpty()) {
            throw new Inconclusive(
                    "the service '" + service.name() + "' names a 'subject', but it is no JVM, or its JVM got no agent",
                    "The agent comes through JAVA_TOOL_OPTIONS, so 'run' must pass that on to a JVM on this machine."
                            + " For any other service, drop 'subject'.");
        }
        for (AgentCalls agent : agents) {
            agent.endStartUp();
        }
    }

    @Override
    public void startCheck(RunningService service, boolean probed) throws IOException {
        for (AgentCalls agent : AgentClient.in(service.agentFolder())) {
            agent.startCheck();
            if (probed) {
                agent.probeLines();
            } else {
                agent.restore();
            }
        }
    }

    @Override
    public Judgement withCoverage(Judgement judgement, RunningService service, Consumer<Exhibit> exhibits) {
        try {
            AgentCalls agent = AgentClient.in(service.agentFolder()).stream()
                    .findFirst()
                    .orElseThrow(() -> new IOException("the JVM of the service '" + service.name() + "' has ended"));
            if (agent.subjectClasses() == 0) {
                Doubt doubt = SubjectJvm.noClassMatches(service.subject()).doubt();
                return judgement.doubt(doubt.reason(), doubt.remedy());
            }
            if (!agent.wasProbed()) {
                return judgement;
            }
            LineCoverage coverage = agent.coverage();
            coverage.exhibits().forEach(exhibits);
            if (coverage.lines() == 0) {
                return judgement.note("the subject's classes have no line numbers, so there is no line coverage");
            }
            Judgement measured = judgement.measure("line_coverage", coverage.share());
            for (String name : service.subject()) {
                // A nested class counts with the class around it.
                String outer = name.replaceFirst("\\$.*", "");
                if (coverage.classes().stream().noneMatch(each -> SubjectClasses.isWithin(each.name(), outer))) {
                    measured = measured.note(
                            "'" + name + "' in the 'subject' matches no code, so the coverage leaves it out");
                }
            }
            return measured;
        } catch (IOException e) {
            return judgement.doubt("the coverage could not be read: " + e.getMessage(), "See the service's logs.");
        }
    }

    /** The probes go on the boot class path, where the classes of every loader can see them. */
    private static Path writeJar(Path folder) throws IOException {
        Path jar = folder.resolve("agent.jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", AgentMain.class.getName());
        manifest.getMainAttributes()
                .putValue("Boot-Class-Path", jar.getFileName().toString());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Class<?> host : List.of(AgentMain.class, LineProbes.class, Probes.class)) {
                for (Class<?> type : host.getNestMembers()) {
                    String path = type.getName().replace('.', '/') + ".class";
                    try (InputStream bytes = requireNonNull(type.getResourceAsStream("/" + path))) {
                        out.putNextEntry(new JarEntry(path));
                        bytes.transferTo(out);
                    }
                }
            }
        }
        return jar;
    }
}
