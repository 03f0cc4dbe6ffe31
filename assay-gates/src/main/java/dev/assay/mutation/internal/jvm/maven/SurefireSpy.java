package dev.assay.mutation.internal.jvm.maven;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.eventspy.AbstractEventSpy;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/**
 * Runs inside the user's Maven. Each time that Surefire is about to start, it writes down what Surefire was told, and has
 * it skip the tests. Only Maven can load this class, and {@link SurefireRun} reads what it writes.
 */
public final class SurefireSpy extends AbstractEventSpy {
    private static final Pattern LATE_PROPERTY = Pattern.compile("[@$]\\{(?!surefire\\.forkNumber)([^}]+)}");

    private final AtomicInteger runs = new AtomicInteger();

    @Override
    public void onEvent(Object event) throws IOException {
        if (!(event instanceof ExecutionEvent starting)
                || starting.getType() != ExecutionEvent.Type.MojoStarted
                || !starting.getMojoExecution().getArtifactId().equals("maven-surefire-plugin")) {
            return;
        }
        MojoExecution execution = starting.getMojoExecution();
        Xpp3Dom configuration = execution.getConfiguration();
        Properties facts = new Properties();
        try {
            describe(starting.getProject(), starting.getSession(), facts);
            facts.setProperty("version", execution.getVersion());
            facts.setProperty(
                    "plugin-libraries", execution.getPlugin().getDependencies().toString());
            for (Xpp3Dom parameter : configuration.getChildren()) {
                describe("surefire." + parameter.getName(), parameter, starting, facts);
            }
        } catch (ExpressionEvaluationException
                | ComponentLookupException
                | ArtifactResolutionException
                | RuntimeException e) {
            // Maven would only log it.
            facts.setProperty("error", e.toString());
        }
        configuration.getChild("skip").setValue("true");
        execution.setConfiguration(configuration);
        Path folder = Path.of(starting.getSession().getUserProperties().getProperty(MavenBuild.OUTPUT_PROPERTY));
        try (OutputStream out =
                Files.newOutputStream(folder.resolve(Integer.toString(1_000_000 + runs.incrementAndGet())))) {
            facts.store(out, null);
        }
    }

    private static void describe(MavenProject project, MavenSession session, Properties facts)
            throws ComponentLookupException, ArtifactResolutionException {
        facts.setProperty("name", project.getArtifactId());
        facts.setProperty("base", project.getBasedir().toString());
        facts.setProperty("build", project.getBuild().getDirectory());
        facts.setProperty("classes", project.getBuild().getOutputDirectory());
        facts.setProperty("sources", String.join("\n", project.getCompileSourceRoots()));
        session.getUserProperties().forEach((name, value) -> facts.put("user." + name, value));
        Map<String, String> versions = new HashMap<>();
        List<String> libraries = new ArrayList<>();
        project.getArtifacts().stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
                .forEach(artifact -> {
                    String name = artifact.getGroupId() + ":" + artifact.getArtifactId();
                    versions.put(name, artifact.getVersion());
                    libraries.add(name + " " + artifact.getFile());
                });
        facts.setProperty(
                "own-jupiter", Boolean.toString(versions.containsKey("org.junit.jupiter:junit-jupiter-engine")));
        // Surefire adds these, at the version of the rest.
        for (String[] pair : List.of(
                new String[] {"org.junit.platform:junit-platform-commons", "org.junit.platform:junit-platform-engine"},
                new String[] {"org.junit.platform:junit-platform-commons", "org.junit.platform:junit-platform-launcher"
                },
                new String[] {"org.junit.jupiter:junit-jupiter-api", "org.junit.jupiter:junit-jupiter-engine"})) {
            if (versions.containsKey(pair[0]) && !versions.containsKey(pair[1])) {
                libraries.add(pair[1] + " " + resolve(pair[1] + ":" + versions.get(pair[0]), project, session));
            }
        }
        facts.setProperty("libraries", String.join("\n", libraries));
    }

    /** A parameter's children are written both as a list and by name, since only its type tells which is meant. */
    private static void describe(String key, Xpp3Dom parameter, ExecutionEvent starting, Properties facts)
            throws ExpressionEvaluationException {
        List<String> items = new ArrayList<>();
        for (Xpp3Dom child : parameter.getChildren()) {
            boolean isPair = child.getChild("name") != null && child.getChild("value") != null;
            String value = valueOf(isPair ? child.getChild("value") : child, starting);
            facts.setProperty(key + "." + (isPair ? child.getChild("name").getValue() : child.getName()), value);
            items.add(value);
        }
        String value = items.isEmpty() ? valueOf(parameter, starting) : String.join("\n", items);
        if (key.equals("surefire.argLine")) {
            Properties late = starting.getProject().getProperties();
            value = LATE_PROPERTY
                    .matcher(value)
                    .replaceAll(name -> Matcher.quoteReplacement(late.getProperty(name.group(1), "")));
        }
        facts.setProperty(key, value);
    }

    private static String valueOf(Xpp3Dom parameter, ExecutionEvent starting) throws ExpressionEvaluationException {
        PluginParameterExpressionEvaluator evaluator =
                new PluginParameterExpressionEvaluator(starting.getSession(), starting.getMojoExecution());
        Object value = evaluator.evaluate(parameter.getValue());
        value = value == null ? evaluator.evaluate(parameter.getAttribute("default-value")) : value;
        return value instanceof String || value instanceof File ? value.toString() : "";
    }

    @SuppressWarnings(
            "deprecation") // A spy that is declared without Maven's annotations has no other way to a component.
    private static File resolve(String coordinates, MavenProject project, MavenSession session)
            throws ComponentLookupException, ArtifactResolutionException {
        ArtifactRequest request =
                new ArtifactRequest(new DefaultArtifact(coordinates), project.getRemoteProjectRepositories(), null);
        return session.getContainer()
                .lookup(RepositorySystem.class)
                .resolveArtifact(session.getRepositorySession(), request)
                .getArtifact()
                .getFile();
    }
}
