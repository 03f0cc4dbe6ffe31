package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Check;
import dev.assay.Command;
import dev.assay.allocation.Allocation;
import dev.assay.bench.Bench;
import dev.assay.classpath.Classpath;
import dev.assay.consumer.Consumer;
import dev.assay.contract.Contract;
import dev.assay.crosscheck.Crosscheck;
import dev.assay.determinism.Determinism;
import dev.assay.fuzz.Fuzz;
import dev.assay.gen.Gen;
import dev.assay.harness.Harness;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import dev.assay.load.Load;
import dev.assay.mutation.Mutation;
import dev.assay.property.Property;
import dev.assay.resilience.Resilience;
import dev.assay.soak.Soak;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls each method of each builder that takes only plain values, since a wrong key there would go unseen. */
class BuilderKeysTest {
    private static final Path FILE = Path.of("file");
    private static final Command RUN = Command.of("true");
    private static final String URL = "http://127.0.0.1:1/";
    private static final Set<String> SETS_A_RELATED_KEY = Set.of("body", "guided", "samples");
    private static final Map<Class<?>, List<?>> SAMPLES = Map.of(
            String.class, List.of("word", "GET", "subject", "2x", "0.5", "a:b", "a:b:1", "empty", "0123abcd"),
            int.class, List.of(2, 200),
            long.class, List.of(2L),
            double.class, List.of(0.5, 2.0),
            boolean.class, List.of(true),
            Duration.class, List.of(Duration.ofSeconds(2)),
            Path.class, List.of(FILE),
            Command.class, List.of(Command.of("false")));

    static Stream<Check<?>> builders() {
        return Stream.of(
                Allocation.printedBy(RUN),
                Bench.of(RUN),
                Classpath.ofThisTest(),
                Consumer.maven(FILE),
                Contract.server(FILE, URL),
                Contract.drivers(FILE, RUN, RUN),
                Crosscheck.of(RUN, RUN),
                Determinism.of(RUN),
                Fuzz.libFuzzer(FILE),
                Harness.tap(RUN),
                Load.of(URL),
                Mutation.maven(FILE),
                Property.forAll(Gen.integers(), number -> {}),
                Resilience.of(URL),
                Soak.url(URL));
    }

    @ParameterizedTest
    @MethodSource("builders")
    void aMethodSetsTheKeyOfItsName(Check<?> check) throws Exception {
        List<String> keys = Builders.definitionOf(check, "name").gate().allKeys().stream()
                .map(Key::name)
                .toList();
        List<Method> methods = Stream.of(check.getClass().getMethods())
                .filter(method -> Check.class.isAssignableFrom(method.getReturnType())
                        && !Modifier.isStatic(method.getModifiers())
                        && Stream.of(method.getParameterTypes())
                                .noneMatch(type -> samples(type).isEmpty()))
                .toList();
        assertThat(methods).isNotEmpty();
        for (Method method : methods) {
            String key = method.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
            List<String> changed = keysChangedBy(method, check);
            assertThat(changed).as(method.toString()).isNotEmpty();
            if (keys.contains(key) && !SETS_A_RELATED_KEY.contains(key)) {
                assertThat(changed).as(method.toString()).contains(key);
            }
        }
    }

    /** A sample that is out of a key's range is refused, and another serves. Every constant of an enum must do. */
    private static List<String> keysChangedBy(Method method, Check<?> check) throws ReflectiveOperationException {
        Settings before = Builders.settingsOf(check);
        List<String> changed = new ArrayList<>();
        int rounds = Stream.of(method.getParameterTypes())
                .mapToInt(type -> samples(type).size())
                .max()
                .orElse(1);
        for (int round = 0; round < rounds; round++) {
            int index = round;
            Object[] arguments = Stream.of(method.getParameterTypes())
                    .map(type -> samples(type).get(index % samples(type).size()))
                    .toArray();
            try {
                Settings after = Builders.settingsOf((Check<?>) method.invoke(check, arguments));
                after.keys().stream()
                        .filter(key -> !before.has(key) || !before.find(key).equals(after.find(key)))
                        .forEach(key -> changed.add(key.name()));
            } catch (InvocationTargetException e) {
                assertThat(e.getCause())
                        .isInstanceOfAny(UsageException.class, IllegalArgumentException.class)
                        .hasMessageNotContaining("No enum constant");
            }
        }
        return changed;
    }

    private static List<?> samples(Class<?> type) {
        if (!type.isArray()) {
            return type.isEnum() ? List.of(type.getEnumConstants()) : SAMPLES.getOrDefault(type, List.of());
        }
        List<?> items = samples(type.getComponentType());
        return Stream.concat(items.stream().map(List::of), Stream.of(items).filter(all -> !all.isEmpty()))
                .map(some -> {
                    Object array = Array.newInstance(type.getComponentType(), some.size());
                    IntStream.range(0, some.size()).forEach(index -> Array.set(array, index, some.get(index)));
                    return array;
                })
                .toList();
    }
}
