package dev.assay.internal.text;

import dev.assay.internal.kotlin.KotlinClass;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Values as a programmer would write them, with nothing invisible and nothing endless. */
public final class ValueFormatter {
    private static final int MAX_LENGTH = 4_000;
    private static final int MAX_DEPTH = 64;

    /** A value that knows best how to show itself. */
    public interface Own {
        String shown();
    }

    private final StringBuilder text = new StringBuilder();
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private ValueFormatter() {}

    public static String of(@Nullable Object value) {
        ValueFormatter shown = new ValueFormatter();
        shown.write(value);
        return Text.shortened(shown.text.toString(), MAX_LENGTH);
    }

    /** The elements of an array. */
    public static List<@Nullable Object> elements(Object array) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int index = 0; index < Array.getLength(array); index++) {
            elements.add(Array.get(array, index));
        }
        return elements;
    }

    /** The fields of a user's object by name, or nothing if it keeps them to itself. */
    public static Optional<Map<String, @Nullable Object>> fields(Object value) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Class<?> type = value.getClass();
                type != Object.class && type != Record.class;
                type = type.getSuperclass()) {
            if (type.getName().startsWith("java.")) {
                return Optional.empty();
            }
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !Modifier.isTransient(field.getModifiers())
                        && !field.isSynthetic()) {
                    try {
                        field.trySetAccessible();
                        fields.put(field.getName(), field.get(value));
                    } catch (IllegalAccessException e) {
                        return Optional.empty();
                    }
                }
            }
        }
        return Optional.of(fields);
    }

    /** Whether the class has a method of Object's as it is. */
    public static boolean inherits(Object value, String method, Class<?>... parameters) {
        try {
            return value.getClass().getMethod(method, parameters).getDeclaringClass() == Object.class;
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private void write(@Nullable Object value) {
        if (value == null || text.length() > MAX_LENGTH) {
            text.append(value == null ? "null" : "");
        } else if (open.size() < MAX_DEPTH && open.add(value)) {
            try {
                writePresent(value);
            } catch (RuntimeException e) {
                text.append("(")
                        .append(value.getClass().getSimpleName())
                        .append(" threw ")
                        .append(e)
                        .append(")");
            }
            open.remove(value);
        } else {
            text.append("...");
        }
    }

    private void writePresent(Object value) {
        if (value instanceof Own own) {
            text.append(own.shown());
        } else if (value instanceof CharSequence characters) {
            text.append(Text.quoted(characters.toString()));
        } else if (value instanceof Character unit) {
            text.append('\'').append(Text.line(unit.toString())).append('\'');
        } else if (value instanceof byte[] bytes) {
            text.append("bytes[")
                    .append(HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, MAX_LENGTH)))
                    .append(']');
        } else if (value instanceof Optional<?> optional && optional.isPresent()) {
            each("Optional[", List.of(optional.get()), this::write, "]");
        } else if (value instanceof Collection<?> || value.getClass().isArray()) {
            Collection<?> items = value instanceof Collection<?> collection ? collection : elements(value);
            each("[", items, this::write, "]");
        } else if (value instanceof Map<?, ?> map) {
            each("{", map.entrySet(), this::write, "}");
        } else if (value instanceof Map.Entry<?, ?> entry) {
            write(entry.getKey());
            text.append('=');
            write(entry.getValue());
        } else {
            writeObject(value);
        }
    }

    /** A record's or a data class's own toString leaves its text unquoted and its arrays unread. */
    private void writeObject(Object value) {
        Optional<KotlinClass> kotlin = KotlinClass.of(value.getClass());
        if (kotlin.filter(KotlinClass::isObject).isPresent()) {
            text.append(value.getClass().getSimpleName());
            return;
        }
        // Kotlin's own value classes, such as UInt, hold an encoding.
        Optional<List<String>> components = kotlin.filter(type -> type.isData()
                        || (type.isValue() && !value.getClass().getName().startsWith("kotlin.")))
                .map(KotlinClass::components);
        Optional<Map<String, @Nullable Object>> fields =
                value instanceof Record || components.isPresent() || inherits(value, "toString")
                        ? fields(value)
                        : Optional.empty();
        if (fields.isEmpty()) {
            text.append(Text.line(String.valueOf(value)));
            return;
        }
        components.ifPresent(fields.get().keySet()::retainAll);
        each(
                value.getClass().getSimpleName() + (kotlin.isPresent() ? "(" : "["),
                fields.get().entrySet(),
                field -> {
                    text.append(field.getKey()).append('=');
                    write(field.getValue());
                },
                kotlin.isPresent() ? ")" : "]");
    }

    private <T> void each(String before, Collection<? extends T> items, Consumer<T> writer, String after) {
        text.append(before);
        String separator = "";
        for (T item : items) {
            if (text.length() <= MAX_LENGTH) {
                text.append(separator);
                writer.accept(item);
                separator = ", ";
            }
        }
        text.append(after);
    }
}
