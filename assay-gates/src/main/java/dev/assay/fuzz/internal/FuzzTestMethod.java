package dev.assay.fuzz.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.Assumptions;
import dev.assay.internal.classpath.MethodFinder;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import dev.assay.internal.mutation.Probes;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method with Jazzer's {@code @FuzzTest}, and the set-up and tear-down that Jupiter would run around it. */
public final class FuzzTestMethod {
    static final String JAZZER = "com.code_intelligence.jazzer.junit.";
    static final MethodFinder.Kind KIND = new MethodFinder.Kind("@FuzzTest", FuzzTestMethod::isFuzzTest);

    private static final String JUPITER = "org.junit.jupiter.api.";
    private static final String EXTEND_WITH = JUPITER + "extension.ExtendWith";
    private static final Set<String> INJECTED =
            Set.of(EXTEND_WITH, JUPITER + "extension.RegisterExtension", JUPITER + "io.TempDir");

    private final MethodFinder methods;
    private final Method method;
    private final Map<String, List<MethodHandle>> fixtures = new HashMap<>();
    private @Nullable Object instance;

    private FuzzTestMethod(MethodFinder methods, Method method) {
        this.methods = methods;
        this.method = method;
        for (String name : List.of("BeforeAll", "BeforeEach", "AfterEach", "AfterAll")) {
            List<Method> found = new ArrayList<>(methods.all(each -> NamedAnnotations.isOn(each, JUPITER + name)));
            if (name.startsWith("Before")) {
                // A superclass is set up first, and torn down last.
                Collections.reverse(found);
            }
            fixtures.put(name, found.stream().map(FuzzTestMethod::onInstance).toList());
        }
    }

    public static boolean isFuzzTest(Method method) {
        return NamedAnnotations.isOn(method, JAZZER + "FuzzTest");
    }

    /** Why only Jupiter itself can set this class up, if that is so. */
    public static Optional<String> needsJupiter(Class<?> type, Method test) {
        List<Class<?>> hierarchy = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .toList();
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            return Optional.of("it is a nested class");
        } else if (hierarchy.stream().anyMatch(each -> NamedAnnotations.isOn(each, EXTEND_WITH))
                || Stream.of(test.getAnnotations())
                        .map(Annotation::annotationType)
                        .filter(each ->
                                !each.getName().startsWith(JAZZER) && !NamedAnnotations.isOn(each, JAZZER + "FuzzTest"))
                        .anyMatch(
                                each -> each.getName().equals(EXTEND_WITH) || NamedAnnotations.isOn(each, EXTEND_WITH))
                || hierarchy.stream()
                        .flatMap(each -> Stream.of(each.getDeclaredFields()))
                        .anyMatch(field -> INJECTED.stream().anyMatch(name -> NamedAnnotations.isOn(field, name)))) {
            return Optional.of("it uses an extension of JUnit's");
        }
        return hierarchy.stream()
                .flatMap(each -> Stream.of(each.getDeclaredMethods()))
                .filter(each -> each.getParameterCount() > 0
                        && Stream.of("BeforeAll", "BeforeEach", "AfterEach", "AfterAll")
                                .anyMatch(name -> NamedAnnotations.isOn(each, JUPITER + name)))
                .findFirst()
                .map(fixture -> fixture.getName() + " takes parameters");
    }

    /** Sets the test up. */
    static FuzzTarget target(MethodFinder methods, Method method) {
        needsJupiter(methods.type(), method).ifPresent(why -> {
            throw new Inconclusive(
                    methods.type().getName() + " cannot be set up without JUnit, since " + why,
                    "Write it as an @AssayTest, with Fuzz.bytes or Fuzz.data.");
        });
        try {
            return new FuzzTestMethod(methods, method).setUp();
        } catch (Inconclusive e) {
            throw e;
        } catch (Throwable e) {
            throw Assumptions.isFailure(e)
                    ? new Inconclusive(
                            "its set-up was aborted: " + e.getMessage(),
                            "Run it where that assumption holds, and leave it out here by a tag.")
                    : MethodFinder.setUpFailed(methods.type().getName(), e);
        }
    }

    private FuzzTarget setUp() throws Throwable {
        boolean eachInput = NamedAnnotations.on(method, JAZZER + "FuzzTest").stream()
                .anyMatch(test -> NamedAnnotations.find(test, "lifecycle")
                        .filter(lifecycle -> lifecycle.toString().equals("PER_EXECUTION"))
                        .isPresent());
        boolean oneInstance = sharesOneInstance();
        instance = oneInstance ? methods.newInstance() : null;
        run("BeforeAll");
        FuzzTarget.Hook begin = () -> {
            instance = oneInstance ? instance : methods.newInstance();
            run("BeforeEach");
        };
        MethodHandle current = MethodHandles.lookup()
                .findGetter(FuzzTestMethod.class, "instance", Object.class)
                .bindTo(this);
        FuzzTarget.Code code =
                TargetMethod.code(method, MethodHandles.collectArguments(onInstance(method), 0, current));
        FuzzTarget target = new FuzzTarget(List.of(), eachInput ? new EachInput(this, begin, code) : code)
                .with(new FuzzTestSamples(methods, method, instance).read(code));
        if (!eachInput) {
            begin.run();
        }
        return target.withHooks(Optional.empty(), Optional.of(() -> {
            if (!eachInput) {
                run("AfterEach");
            }
            run("AfterAll");
        }));
    }

    /** The lifecycle may also come from JUnit's settings. Then a class's fixture that is not static shows it. */
    private boolean sharesOneInstance() {
        Predicate<Method> needsInstance = each -> !MethodFinder.isStatic(each)
                && Stream.of("BeforeAll", "AfterAll").anyMatch(name -> NamedAnnotations.isOn(each, JUPITER + name));
        boolean isDeclared = NamedAnnotations.on(methods.type(), JUPITER + "TestInstance").stream()
                .anyMatch(each ->
                        NamedAnnotations.attribute(each, "value").toString().equals("PER_CLASS"));
        return isDeclared || !methods.all(needsInstance).isEmpty();
    }

    private void run(String fixture) throws Throwable {
        for (MethodHandle each : requireNonNull(fixtures.get(fixture))) {
            each.invoke(instance);
        }
    }

    /** A handle that takes the test's instance first, whether or not the method is static. */
    private static MethodHandle onInstance(Method method) {
        MethodHandle handle = MethodFinder.handle(method);
        return MethodFinder.isStatic(method)
                ? MethodHandles.dropArguments(handle, 0, Object.class)
                : handle.asType(handle.type().changeParameterType(0, Object.class));
    }

    /** For {@code lifecycle = PER_EXECUTION}. */
    private record EachInput(FuzzTestMethod test, FuzzTarget.Hook begin, FuzzTarget.Code code)
            implements FuzzTarget.Code {
        @Override
        public void run(byte[] input, Predicate<Throwable> allowed, IntConsumer reached) throws Throwable {
            unprobed(begin);
            try {
                code.run(input, allowed, reached);
            } catch (Throwable own) {
                try {
                    unprobed(() -> test.run("AfterEach"));
                } catch (Throwable later) {
                    // The first failure is the one to report.
                    throw allowed.test(own) ? later : own;
                }
                throw own;
            }
            unprobed(() -> test.run("AfterEach"));
        }

        /** A throw that was planted in the set-up would be reported even if the test itself hid every exception. */
        private static void unprobed(FuzzTarget.Hook fixture) throws Throwable {
            Probes.Listener listener = Probes.listen(null);
            try {
                fixture.run();
            } finally {
                Probes.listen(listener);
            }
        }

        @Override
        public FuzzTarget.Code showing(Consumer<String> values) {
            return new EachInput(test, begin, code.showing(values));
        }
    }
}
