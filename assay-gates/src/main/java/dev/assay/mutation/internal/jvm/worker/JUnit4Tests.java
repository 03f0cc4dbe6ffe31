package dev.assay.mutation.internal.jvm.worker;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** JUnit 4, with the JUnit 3 tests that it runs. An id is the class that was asked for, a space, and a name for the test. */
final class JUnit4Tests implements TestFramework {
    private static final Pattern PARAMETERS = Pattern.compile("(?s)\\[.*]");

    private final TestMessages.Frameworks settings;

    JUnit4Tests(TestMessages.Frameworks settings) {
        this.settings = settings;
    }

    @Override
    public List<TestMessages.TestMethod> find(Class<?> type) {
        boolean isTest = type.isAnnotationPresent(RunWith.class)
                || junit.framework.Test.class.isAssignableFrom(type)
                || Stream.of(type.getMethods())
                        .anyMatch(method -> method.isAnnotationPresent(Test.class)
                                || (method.getName().equals("suite") && Modifier.isStatic(method.getModifiers())));
        if (!isTest || Modifier.isAbstract(type.getModifiers())) {
            return List.of();
        }
        Description all = Request.aClass(type).getRunner().getDescription();
        Function<Description, String> idOf = idsIn(type.getName(), all);
        return leaves(all)
                .filter(test -> (settings.groups().isEmpty() || isIn(settings.groups(), test, type))
                        && !isIn(settings.excludedGroups(), test, type))
                .map(test -> new TestMessages.TestMethod(
                        idOf.apply(test),
                        test.getClassName(),
                        Objects.requireNonNullElse(test.getMethodName(), test.getDisplayName())))
                .distinct()
                .toList();
    }

    @Override
    public boolean owns(String id) {
        return !id.startsWith("[");
    }

    @Override
    public void run(List<String> ids, Listener listener) throws ClassNotFoundException {
        String className = ids.get(0).substring(0, ids.get(0).indexOf(' '));
        Set<String> wanted = Set.copyOf(ids);
        Runner runner = Request.aClass(Class.forName(className, false, ClassLoader.getSystemClassLoader()))
                .getRunner();
        Function<Description, String> idOf = idsIn(className, runner.getDescription());
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testStarted(Description test) {
                listener.started(idOf.apply(test));
            }

            @Override
            public void testFailure(Failure failure) {
                listener.failed(failure.getException());
            }

            @Override
            public void testFinished(Description test) {
                listener.finished();
            }
        });
        core.run(Request.runner(runner).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                return leaves(description).anyMatch(test -> wanted.contains(idOf.apply(test)));
            }

            @Override
            public String describe() {
                return String.join(", ", ids);
            }
        }));
    }

    /** The name of a set of parameters may differ each time, as that of an array does, so its place stands for it. */
    private static Function<Description, String> idsIn(String className, Description all) {
        Map<String, Integer> namesakes = new HashMap<>();
        Map<Description, String> ids = new HashMap<>();
        leaves(all).forEach(test -> {
            String name = PARAMETERS.matcher(test.getDisplayName()).replaceFirst("");
            ids.putIfAbsent(test, name + " " + namesakes.merge(name, 1, Integer::sum));
        });
        return test -> className + " " + ids.getOrDefault(test, test.getDisplayName());
    }

    private static Stream<Description> leaves(Description node) {
        return node.isTest() ? Stream.of(node) : node.getChildren().stream().flatMap(JUnit4Tests::leaves);
    }

    private static boolean isIn(List<String> categories, Description test, Class<?> type) {
        return Stream.of(test.getAnnotation(Category.class), type.getAnnotation(Category.class))
                .filter(Objects::nonNull)
                .flatMap(category -> Stream.of(category.value()))
                .anyMatch(category -> isOneOf(categories, category));
    }

    private static boolean isOneOf(List<String> names, Class<?> category) {
        return names.contains(category.getName())
                || Stream.concat(Stream.ofNullable(category.getSuperclass()), Stream.of(category.getInterfaces()))
                        .anyMatch(above -> isOneOf(names, above));
    }
}
