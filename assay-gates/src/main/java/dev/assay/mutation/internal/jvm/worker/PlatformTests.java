package dev.assay.mutation.internal.jvm.worker;

import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5 and 6, and any other engine of the JUnit Platform. */
final class PlatformTests implements TestFramework {
    private final TestMessages.Frameworks settings;
    private final Map<String, String> parameters = new HashMap<>();
    private final Launcher launcher = launcher();
    /** Building one searches the class path for JUnit's own settings. */
    private final Map<List<String>, LauncherDiscoveryRequest> requests = new HashMap<>();

    PlatformTests(TestMessages.Frameworks settings) throws IOException {
        this.settings = settings;
        Properties given = new Properties();
        given.load(new StringReader(settings.parameters()));
        given.stringPropertyNames().forEach(name -> parameters.put(name, given.getProperty(name)));
        // What a test reaches is known only while no other runs.
        parameters.put("junit.jupiter.execution.parallel.enabled", "false");
        parameters.put("junit.vintage.execution.parallel.enabled", "false");
    }

    @Override
    public List<TestMessages.TestMethod> find(Class<?> type) {
        if (!settings.selectsInnerClasses() && type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            return List.of();
        }
        TestPlan plan = launcher.discover(request(List.of(DiscoverySelectors.selectClass(type))));
        return plan.getRoots().stream()
                .flatMap(engine -> methodsIn(engine, plan, type))
                .toList();
    }

    @Override
    public boolean owns(String id) {
        return id.startsWith("[engine:");
    }

    @Override
    public void run(List<String> ids, Listener listener) {
        LauncherDiscoveryRequest request = requests.computeIfAbsent(
                ids,
                key -> request(
                        ids.stream().map(DiscoverySelectors::selectUniqueId).toList()));
        Set<String> methods = Set.copyOf(ids);
        launcher.execute(request, new TestExecutionListener() {
            @Override
            public void executionStarted(TestIdentifier test) {
                if (methods.contains(test.getUniqueId())) {
                    listener.started(test.getUniqueId());
                }
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                    listener.failed(result.getThrowable().orElseGet(AssertionError::new));
                }
                if (methods.contains(test.getUniqueId())) {
                    listener.finished();
                }
            }
        });
    }

    private static Stream<TestMessages.TestMethod> methodsIn(TestIdentifier node, TestPlan plan, Class<?> type) {
        Object source = node.getSource().orElse(null);
        if (source instanceof MethodSource method) {
            return Stream.of(
                    new TestMessages.TestMethod(node.getUniqueId(), method.getClassName(), method.getMethodName()));
        }
        Set<TestIdentifier> children = plan.getChildren(node);
        // A parameterised class gets its methods only as it runs.
        if (node.isTest() || (children.isEmpty() && source instanceof ClassSource)) {
            return Stream.of(new TestMessages.TestMethod(node.getUniqueId(), type.getName(), node.getDisplayName()));
        }
        return children.stream().flatMap(child -> methodsIn(child, plan, type));
    }

    private LauncherDiscoveryRequest request(List<? extends DiscoverySelector> selectors) {
        LauncherDiscoveryRequestBuilder request =
                LauncherDiscoveryRequestBuilder.request().selectors(selectors).configurationParameters(parameters);
        if (!settings.groups().isEmpty()) {
            request.filters(TagFilter.includeTags(settings.groups()));
        }
        if (!settings.excludedGroups().isEmpty()) {
            request.filters(TagFilter.excludeTags(settings.excludedGroups()));
        }
        return request.build();
    }

    /** One session serves all tests, as in Surefire. */
    private static Launcher launcher() {
        try {
            return LauncherFactory.openSession().getLauncher();
        } catch (NoSuchMethodError beforeJUnit58) {
            return LauncherFactory.create();
        }
    }
}
