package dev.assay.bench.internal.fork;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.text.Spelling;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Fills in {@code @Param} fields. */
final class JmhParams {
    /** What JMH's annotation holds when it lists no values. */
    private static final String NONE_LISTED = "blank_blank_blank_2014";

    private final Map<String, String> chosen;
    private final Set<String> seen = new TreeSet<>();
    private final Consumer<String> notes;

    JmhParams(Map<String, String> chosen, Consumer<String> notes) {
        this.chosen = chosen;
        this.notes = notes;
    }

    void fill(Object state) throws ReflectiveOperationException {
        for (Field field : JmhAnnotations.fieldsOf(state.getClass())) {
            Optional<Object> listed = JmhAnnotations.value(field, "Param");
            if (listed.isPresent()) {
                field.setAccessible(true);
                field.set(state, parse(field, choose(field, List.of((String[]) listed.get()))));
            }
        }
    }

    /** A mistyped name would leave the first value in place. */
    void requireAllUsed() {
        for (String name : chosen.keySet()) {
            if (!seen.contains(name)) {
                throw new Inconclusive("the benchmark has no @Param named '" + name + "'", Spelling.hint(name, seen));
            }
        }
    }

    private String choose(Field field, List<String> listed) {
        seen.add(field.getName());
        List<String> values =
                listed.equals(List.of(NONE_LISTED)) && field.getType().isEnum()
                        ? Arrays.stream(field.getType().getEnumConstants())
                                .map(each -> ((Enum<?>) each).name())
                                .toList()
                        : listed;
        if (values.size() > 1 && !chosen.containsKey(field.getName())) {
            notes.accept("measured only with " + field.getName() + "=" + values.get(0) + "; 'params' chooses another");
        }
        return chosen.getOrDefault(field.getName(), values.get(0));
    }

    private static Object parse(Field field, String text) throws ReflectiveOperationException {
        Class<?> boxed = MethodType.methodType(field.getType()).wrap().returnType();
        if (boxed == String.class) {
            return text;
        }
        if (boxed == Character.class && text.length() == 1) {
            return text.charAt(0);
        }
        try {
            Method valueOf = boxed.getMethod("valueOf", String.class);
            valueOf.trySetAccessible();
            return valueOf.invoke(null, text);
        } catch (InvocationTargetException | NoSuchMethodException e) {
            throw new Inconclusive(
                    "'" + text + "' is no value for the @Param " + field.getName(),
                    "Give it a value of type " + field.getType().getSimpleName() + " in 'params'.");
        }
    }
}
