package dev.assay.junit.internal.engine;

import dev.assay.junit.internal.CheckReceiver;
import dev.assay.junit.internal.RunProperties;
import dev.assay.junit.internal.TestChecks;
import dev.assay.junit.internal.TestId;
import dev.assay.junit.internal.TestReentry;
import dev.assay.junit.internal.TestRun;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.discovery.EngineDiscoveryRequestResolver;
import org.junit.platform.engine.support.hierarchical.OpenTest4JAwareThrowableCollector;
import org.junit.platform.engine.support.hierarchical.ThrowableCollector;

/** Runs the methods that are checks. It is an engine of its own because Jupiter runs no method that returns a boolean. */
public final class AssayEngine implements TestEngine {
    @Override
    public String getId() {
        return "assay";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        EngineDescriptor root = new EngineDescriptor(id, "Assay");
        EngineDiscoveryRequestResolver.builder()
                .addClassContainerSelectorResolver(CheckMethodFinder::hasChecks)
                .addSelectorResolver(new CheckMethodFinder())
                .build()
                .resolve(request, root);
        return root;
    }

    @Override
    public void execute(ExecutionRequest request) {
        TestDescriptor root = request.getRootTestDescriptor();
        EngineExecutionListener listener = request.getEngineExecutionListener();
        ConfigurationParameters configuration = request.getConfigurationParameters();
        TestInstances none = new TestInstances(List.of());
        report(root, listener, problems -> {
            Optional<CheckReceiver> inWorker = TestReentry.current();
            if (inWorker.isPresent()) {
                new Execution(listener, inWorker.get(), configuration).runChildren(root, none);
            } else if (!root.getChildren().isEmpty()) {
                problems.execute(() -> {
                    try (TestRun run = new TestRun(new RunProperties(configuration::get))) {
                        new Execution(listener, run, configuration).runChildren(root, none);
                    }
                });
            }
        });
    }

    private static void report(
            TestDescriptor node, EngineExecutionListener listener, Consumer<ThrowableCollector> work) {
        ThrowableCollector problems = new OpenTest4JAwareThrowableCollector();
        listener.executionStarted(node);
        problems.execute(() -> work.accept(problems));
        listener.executionFinished(node, problems.toTestExecutionResult());
    }

    private record Execution(
            EngineExecutionListener listener, CheckReceiver receiver, ConfigurationParameters configuration) {
        /** The shared objects are those that last for a whole class. */
        void runChildren(TestDescriptor parent, TestInstances shared) {
            for (TestDescriptor child : List.copyOf(parent.getChildren())) {
                CheckNode node = (CheckNode) child;
                Method method = node.place.method();
                node.whyDisabled()
                        .ifPresentOrElse(
                                reason -> listener.executionSkipped(node, reason),
                                () -> report(node, listener, problems -> {
                                    if (method == null) {
                                        runClass(node, shared, problems);
                                    } else {
                                        runMethod(node, method, shared, problems);
                                    }
                                }));
            }
        }

        private void runClass(CheckNode node, TestInstances outer, ThrowableCollector problems) {
            if (node.getDescendants().stream()
                    .flatMap(below -> ((CheckNode) below).kind().stream())
                    .noneMatch(CheckMethodKind::needsInstances)) {
                runChildren(node, outer);
                return;
            }
            Class<?> type = node.place.testClass();
            List<Method> before =
                    AnnotationSupport.findAnnotatedMethods(type, BeforeAll.class, HierarchyTraversalMode.TOP_DOWN);
            List<Method> after =
                    AnnotationSupport.findAnnotatedMethods(type, AfterAll.class, HierarchyTraversalMode.BOTTOM_UP);
            boolean sharesOne = AnnotationSupport.findAnnotation(type, TestInstance.class)
                    .map(declared -> declared.value() == TestInstance.Lifecycle.PER_CLASS)
                    .orElse(Stream.concat(before.stream(), after.stream()).anyMatch(ModifierSupport::isNotStatic));
            TestInstances shared = sharesOne ? outer.extendedTo(node.place.classes()) : outer;
            Object target = sharesOne ? shared.innermost() : null;
            problems.execute(() -> {
                before.forEach(method -> ReflectionSupport.invokeMethod(method, target));
                runChildren(node, shared);
            });
            after.forEach(method -> problems.execute(() -> ReflectionSupport.invokeMethod(method, target)));
            if (sharesOne) {
                shared.closeable().forEach(instance -> problems.execute(instance::close));
            }
        }

        private void runMethod(CheckNode node, Method method, TestInstances shared, ThrowableCollector problems) {
            TestChecks checks = new TestChecks(
                    new TestId(node.getUniqueId().toString(), node.place.testClass(), method.getName(), false),
                    receiver);
            problems.execute(() -> {
                CheckMethodKind kind = node.kind().orElseThrow();
                TestInstances instances =
                        kind.needsInstances() ? shared.extendedTo(node.place.classes()) : new TestInstances(List.of());
                problems.execute(() -> {
                    instances.bound(BeforeEach.class, false).forEach(TestInstances.Bound::call);
                    checks.check(kind.checkOf(node.place.testClass(), method, instances, configuration));
                });
                instances.bound(AfterEach.class, true).forEach(after -> problems.execute(after::call));
                instances.closeable().forEach(instance -> problems.execute(instance::close));
            });
            checks.finish(Optional.ofNullable(problems.getThrowable()));
        }
    }
}
