package dev.assay.fuzz.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.classpath.MethodFinder;
import dev.assay.internal.files.Folders;
import dev.assay.internal.fuzzing.FuzzDictionary;
import dev.assay.internal.fuzzing.TargetSamples;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import dev.assay.internal.fuzzing.jvm.TypedParameterCode;
import dev.assay.internal.text.ValueFormatter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs and the words that a {@code @FuzzTest} has under Jazzer.
 *
 * @param shared the object that serves the whole class, if one does
 */
record FuzzTestSamples(
        MethodFinder methods, Method method, @Nullable Object shared) {
    private static final String SOURCES = "org.junit.jupiter.params.provider.";

    TargetSamples read(FuzzTarget.Code code) throws Throwable {
        List<byte[]> inputs = new ArrayList<>();
        // A FuzzedDataProvider cannot be turned back into an input.
        for (Object[] arguments : TargetMethod.takesProvider(method) ? List.<Object[]>of() : arguments()) {
            try {
                inputs.add(
                        code instanceof TypedParameterCode typed
                                ? typed.encode(arguments)
                                : ((byte[]) arguments[0]).clone());
            } catch (RuntimeException needsConversion) {
                System.err.println("Left out, as no input stands for it: " + ValueFormatter.of(arguments));
            }
        }
        return new TargetSamples(files(), inputs, words());
    }

    /** Those at the top of the class's folder are for all of its tests. */
    private List<Path> files() throws IOException, URISyntaxException {
        URL folder = methods.type().getResource(methods.type().getSimpleName() + "Inputs");
        if (folder == null) {
            return List.of();
        } else if (!folder.getProtocol().equals("file")) {
            throw new Inconclusive(
                    "the inputs at " + folder + " are in a jar", "Put the folder itself on 'classpath'.");
        }
        Path root = Path.of(folder.toURI());
        return Folders.files(root).stream()
                .filter(file -> root.equals(file.getParent()) || file.startsWith(root.resolve(method.getName())))
                .toList();
    }

    private List<byte[]> words() throws IOException {
        List<byte[]> words = new ArrayList<>();
        for (Annotation entries : NamedAnnotations.on(method, FuzzTestMethod.JAZZER + "DictionaryEntries")) {
            for (String word : (String[]) NamedAnnotations.attribute(entries, "value")) {
                words.add(word.getBytes(UTF_8));
            }
        }
        for (Annotation file : NamedAnnotations.on(method, FuzzTestMethod.JAZZER + "DictionaryFile")) {
            String name = (String) NamedAnnotations.attribute(file, "resourcePath");
            try (InputStream content = method.getDeclaringClass().getResourceAsStream(name)) {
                if (content == null) {
                    throw new Inconclusive("the dictionary " + name + " does not exist", "Correct @DictionaryFile.");
                }
                words.addAll(FuzzDictionary.parse(content.readAllBytes(), name));
            }
        }
        return words;
    }

    private List<Object[]> arguments() throws Throwable {
        List<@Nullable Object> items = new ArrayList<>();
        for (Annotation source : NamedAnnotations.on(method, SOURCES + "ValueSource")) {
            for (Method attribute : source.annotationType().getDeclaredMethods()) {
                items.addAll(ValueFormatter.elements(attribute.invoke(source)));
            }
        }
        for (Annotation source : NamedAnnotations.on(method, SOURCES + "MethodSource")) {
            String[] names = (String[]) NamedAnnotations.attribute(source, "value");
            for (String name : names.length == 0 ? new String[] {method.getName()} : names) {
                String[] parts = name.replace("()", "").split("#");
                MethodFinder owner = parts.length == 1 ? methods : MethodFinder.load(parts[0]);
                Method factory = owner.require(parts[parts.length - 1], MethodFinder.Kind.NO_PARAMETERS);
                boolean isOfShared = shared != null && parts.length == 1 && !MethodFinder.isStatic(factory);
                itemsOf((isOfShared ? MethodFinder.handle(factory).bindTo(shared) : owner.bind(factory)).invoke())
                        .forEachRemaining(items::add);
            }
        }
        return items.stream().map(FuzzTestSamples::asArguments).toList();
    }

    private static Iterator<?> itemsOf(Object made) {
        if (made instanceof BaseStream<?, ?> stream) {
            return stream.iterator();
        } else if (made instanceof Iterable<?> iterable) {
            return iterable.iterator();
        }
        return made instanceof Iterator<?> iterator
                ? iterator
                : ValueFormatter.elements(made).iterator();
    }

    /** An item is one value, an array of them, or JUnit's {@code Arguments}. Each value may be {@code Named}. */
    private static Object[] asArguments(@Nullable Object item) {
        Object plain = unwrapped(item, SOURCES + "Arguments", "get");
        return Stream.of(plain instanceof Object[] several ? several : new Object[] {plain})
                .map(value -> unwrapped(value, "org.junit.jupiter.api.Named", "getPayload"))
                .toArray();
    }

    private static @Nullable Object unwrapped(@Nullable Object value, String type, String getter) {
        return value != null && MethodFinder.load(type).type().isInstance(value)
                ? NamedAnnotations.find(value, getter).orElse(null)
                : value;
    }
}
