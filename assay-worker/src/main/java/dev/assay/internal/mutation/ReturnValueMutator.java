package dev.assay.internal.mutation;

import dev.assay.internal.kotlin.KotlinClass;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a wrong value of the same type, and leaves the right one untouched. What it cannot spoil, it gives back. */
final class ReturnValueMutator {
    private static final int MAX_DEPTH = 4;

    private final boolean grows;
    private int depth;

    private ReturnValueMutator(boolean grows) {
        this.grows = grows;
    }

    /** One more: of a number, a character or an element. */
    static Object grown(Object value) {
        return new ReturnValueMutator(true).spoil(value);
    }

    /** The other sign, or the other order with one element fewer. */
    static Object inverted(Object value) {
        return new ReturnValueMutator(false).spoil(value);
    }

    /** What the operator makes of a method's result, if that differs and the method could return it. */
    static Optional<Object> ofResult(Object value, String declaredType, MutationOperator operator) {
        try {
            Object wrong = switch (operator) {
                case RESULT_INVERTED -> inverted(value);
                case RESULT_ERRATIC -> anyOther(value);
                default -> grown(value);
            };
            boolean fits = wrong.getClass() == value.getClass()
                    || (declaredType.startsWith("java.")
                            && Class.forName(declaredType).isInstance(wrong));
            return fits && !wrong.equals(value) ? Optional.of(wrong) : Optional.empty();
        } catch (RuntimeException | ReflectiveOperationException cannotBeSpoilt) {
            return Optional.empty();
        }
    }

    /** What the operator does to such a result. The value itself is left out, since it may be a secret. */
    static String describe(Object value, MutationOperator operator) {
        boolean grows = operator == MutationOperator.RESULT_GROWN;
        if (operator == MutationOperator.RESULT_ERRATIC) {
            return "returns a wrong value instead of the right one on every third call";
        }
        if (value instanceof Boolean) {
            return "returns " + grows + " instead of " + !grows;
        }
        if (value instanceof Number) {
            String larger = value instanceof Double || value instanceof Float ? "2n + 1" : "n + 1";
            return "returns " + (grows ? larger : "-n - 1") + " instead of n";
        }
        if (value instanceof String) {
            return grows ? "returns its text with an X added" : "returns its text reversed and cut short";
        }
        if (value instanceof Collection<?> || value.getClass().isArray()) {
            return grows ? "returns one element too many" : "returns its elements reversed, less one";
        }
        if (value instanceof Optional<?> && !grows) {
            return "returns an empty Optional instead of a value";
        }
        return "returns a " + (grows ? "larger " : "different ")
                + (value instanceof Map<?, ?> ? "Map" : value.getClass().getSimpleName()) + " instead of the right one";
    }

    private static Object anyOther(Object value) throws ReflectiveOperationException {
        Object grown = grown(value);
        Object other = grown.equals(value) ? inverted(value) : grown;
        return other.equals(value) && !value.getClass().getModule().isNamed() && !(value instanceof Enum<?>)
                ? withOtherFields(value)
                : other;
    }

    /** A copy, made as deserialisation makes one, in which every field that can be is wrong. */
    private static Object withOtherFields(Object value) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        Object copy = ((Constructor<?>) factory.getMethod(
                                "newConstructorForSerialization", Class.class, Constructor.class)
                        .invoke(
                                factory.getMethod("getReflectionFactory").invoke(null),
                                value.getClass(),
                                Object.class.getConstructor()))
                .newInstance();
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    Object own = field.get(value);
                    Object wrong = own == null ? "X" : grown(own);
                    field.set(
                            copy,
                            field.getType().isPrimitive() || field.getType().isInstance(wrong) ? wrong : own);
                }
            }
        }
        return copy;
    }

    private Object spoil(Object value) {
        if (value instanceof Number number) {
            return number(number);
        }
        if (value instanceof String text) {
            return grows
                    ? text + " X\n"
                    : new StringBuilder(text.substring(0, Math.max(0, text.length() - 1)))
                            .reverse()
                            .toString();
        }
        if (value instanceof Boolean flag) {
            return depth == 0 ? grows : flag ^ grows;
        }
        if (value instanceof Character unit) {
            return (char) (grows ? unit + 1 : unit ^ 0x20);
        }
        if (value instanceof Enum<?> constant) {
            List<?> all = List.of(constant.getDeclaringClass().getEnumConstants());
            return all.get(Math.floorMod(all.indexOf(constant) + (grows ? 1 : -1), all.size()));
        }
        if (value instanceof Temporal time) {
            return time.plus(grows ? 1 : -1, time.isSupported(ChronoUnit.DAYS) ? ChronoUnit.DAYS : ChronoUnit.YEARS);
        }
        if (value instanceof Duration duration) {
            return grows ? duration.plusSeconds(1) : duration.negated();
        }
        return ++depth > MAX_DEPTH ? value : holder(value);
    }

    private Number number(Number number) {
        if (number instanceof BigDecimal decimal) {
            return grows ? decimal.add(BigDecimal.ONE) : decimal.negate().subtract(BigDecimal.ONE);
        }
        if (number instanceof BigInteger whole) {
            return grows ? whole.add(BigInteger.ONE) : whole.not();
        }
        long whole = grows ? number.longValue() + 1 : ~number.longValue();
        double real = grows ? 2 * number.doubleValue() + 1 : -number.doubleValue() - 1;
        return switch (number.getClass().getName()) {
            case "java.lang.Byte" -> Byte.valueOf((byte) whole);
            case "java.lang.Short" -> Short.valueOf((short) whole);
            case "java.lang.Integer" -> Integer.valueOf((int) whole);
            case "java.lang.Long" -> Long.valueOf(whole);
            case "java.lang.Float" -> Float.valueOf((float) real);
            case "java.lang.Double" -> Double.valueOf(real);
            default -> number;
        };
    }

    private Object holder(Object value) {
        if (value instanceof Optional<?> optional) {
            return grows ? optional.map(this::spoil) : Optional.empty();
        }
        if (value instanceof List<?> list && !list.isEmpty()) {
            return elements(list);
        }
        if (value instanceof Set<?> set && !set.isEmpty()) {
            return new LinkedHashSet<>(elements(set));
        }
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            Map<Object, Object> changed = new LinkedHashMap<>(map);
            changed.compute(map.keySet().iterator().next(), (key, old) -> grows && old != null ? spoil(old) : null);
            return changed;
        }
        if (value.getClass().isArray() && Array.getLength(value) > 0) {
            List<Object> elements = elements(IntStream.range(0, Array.getLength(value))
                    .mapToObj(index -> Array.get(value, index))
                    .toList());
            Object array = Array.newInstance(value.getClass().getComponentType(), elements.size());
            IntStream.range(0, elements.size()).forEach(index -> Array.set(array, index, elements.get(index)));
            return array;
        }
        try {
            return components(value);
        } catch (ReflectiveOperationException | RuntimeException refused) {
            return value;
        }
    }

    private List<Object> elements(Collection<?> original) {
        List<Object> changed = new ArrayList<>(original);
        if (grows) {
            Object first = changed.get(0);
            Object spoilt = first == null ? null : spoil(first);
            changed.add(spoilt != null && spoilt.getClass() == first.getClass() ? spoilt : first);
        } else {
            Collections.reverse(changed);
            changed.remove(0);
        }
        return changed;
    }

    /** Of a record or a data class. */
    private Object components(Object value) throws ReflectiveOperationException {
        Class<?> type = value.getClass();
        List<String> names = type.isRecord()
                ? Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : KotlinClass.of(type)
                        .filter(KotlinClass::isData)
                        .map(KotlinClass::components)
                        .orElse(List.of());
        Class<?>[] types = new Class<?>[names.size()];
        Object[] values = new Object[names.size()];
        boolean changed = false;
        for (int index = 0; index < values.length; index++) {
            Field field = type.getDeclaredField(names.get(index));
            field.setAccessible(true);
            Object own = field.get(value);
            types[index] = field.getType();
            values[index] = changed || own == null ? own : spoil(own);
            changed |= !Objects.equals(values[index], own);
        }
        if (!changed) {
            return value;
        }
        Constructor<?> canonical = type.getDeclaredConstructor(types);
        canonical.setAccessible(true);
        return canonical.newInstance(values);
    }
}
