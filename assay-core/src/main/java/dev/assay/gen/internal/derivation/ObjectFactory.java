package dev.assay.gen.internal.derivation;

import dev.assay.internal.kotlin.KotlinClass;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How to make an object: a constructor or a static factory, and then the setters for what that left out.
 *
 * @param boxer makes the object of a Kotlin value class, from what its constructor gives
 */
public record ObjectFactory(
        Executable maker, DeclaredParameters declared, Optional<Method> boxer, List<Method> setters, List<Slot> slots) {
    /** One value that goes into the object. */
    public record Slot(String name, TypeUse shape) {}

    public static Optional<ObjectFactory> of(TypeUse shape) {
        return maker(shape.raw()).map(maker -> {
            List<Slot> slots = new ArrayList<>();
            Parameter[] parameters = maker.getParameters();
            DeclaredParameters declared = new DeclaredParameters(maker);
            for (int index = 0; index < parameters.length; index++) {
                String name = declared.name(index).orElse(nameOf(shape.raw(), parameters, index));
                TypeUse type = typeOf(shape, name, parameters[index]).annotated(onKotlinsCaller(maker, index));
                slots.add(new Slot(name, declared.type(index, type)));
            }
            List<Method> setters = setters(shape.raw())
                    .filter(setter ->
                            slots.stream().noneMatch(slot -> slot.name().equals(property(setter))))
                    .toList();
            for (Method setter : setters) {
                TypeUse type =
                        typeOf(shape.as(setter.getDeclaringClass()), property(setter), setter.getParameters()[0]);
                slots.add(new Slot(property(setter), new DeclaredParameters(setter).type(0, type)));
            }
            setters.forEach(AccessibleObject::trySetAccessible);
            Optional<Method> boxer =
                    KotlinClass.of(shape.raw()).filter(KotlinClass::isValue).map(KotlinClass::boxer);
            return new ObjectFactory(maker, declared, boxer, setters, slots);
        });
    }

    /**
     * Makes the object from a value for each slot.
     *
     * @throws InvocationTargetException if the class refuses them
     */
    public Object build(Object[] values) throws ReflectiveOperationException {
        Object[] arguments = declared.arguments(Arrays.copyOf(values, maker.getParameterCount()));
        Object made = maker instanceof Constructor<?> constructor
                ? constructor.newInstance(arguments)
                : ((Method) maker).invoke(null, arguments);
        for (int index = 0; index < setters.size(); index++) {
            setters.get(index).invoke(made, values[arguments.length + index]);
        }
        return boxer.isPresent() ? boxer.get().invoke(null, made) : made;
    }

    private static Optional<Executable> maker(Class<?> type) {
        Optional<KotlinClass> kotlin = KotlinClass.of(type);
        Optional<Executable> primary =
                kotlin.flatMap(KotlinClass::primaryConstructor).filter(AccessibleObject::trySetAccessible);
        if (primary.isPresent() || kotlin.filter(KotlinClass::isValue).isPresent()) {
            // What these hold is an encoding, of which most values mean nothing.
            return primary.filter(found -> !type.getName().matches("kotlin\\.(Result|time\\..*)"));
        }
        Stream<Executable> constructors = Arrays.stream(type.getDeclaredConstructors());
        if (type.isRecord()) {
            Class<?>[] components = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new);
            return constructors
                    .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), components))
                    .filter(AccessibleObject::trySetAccessible)
                    .findFirst();
        }
        Stream<Method> factories = Arrays.stream(type.getDeclaredMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()) && method.getReturnType() == type);
        // Reflection gives members in no fixed order, so the last comparison settles ties.
        return Stream.concat(constructors, factories)
                // Kotlin's factories are in a companion object, so a private constructor there would skip their checks.
                .filter(maker -> kotlin.isEmpty() || !Modifier.isPrivate(maker.getModifiers()))
                .filter(maker -> !maker.isSynthetic()
                        && !Arrays.asList(maker.getParameterTypes()).contains(type))
                .sorted(Comparator.<Executable, Boolean>comparing(maker -> Modifier.isPrivate(maker.getModifiers()))
                        .thenComparing(maker -> maker instanceof Method)
                        .thenComparing(maker -> !Modifier.isPublic(maker.getModifiers()))
                        .thenComparing(maker -> -maker.getParameterCount())
                        .thenComparing(Executable::toString))
                .filter(AccessibleObject::trySetAccessible)
                .findFirst();
    }

    private static Stream<Method> setters(Class<?> type) {
        return lineage(type)
                .flatMap(owner ->
                        Arrays.stream(owner.getDeclaredMethods()).sorted(Comparator.comparing(Method::toString)))
                .filter(method -> method.getName().matches("set\\p{Lu}[^-$]*") && method.getParameterCount() == 1)
                .filter(method ->
                        (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0 && !method.isBridge())
                .collect(Collectors.toMap(Method::getName, method -> method, (own, inherited) -> own, TreeMap::new))
                .values()
                .stream();
    }

    private static String property(Method setter) {
        return new DeclaredParameters(setter)
                .name(0)
                .filter(name -> name.equals("is" + setter.getName().substring(3)))
                .orElse(Character.toLowerCase(setter.getName().charAt(3))
                        + setter.getName().substring(4));
    }

    /** If a constructor takes a value class, Kotlin puts its annotations on another, which has one more parameter. */
    private static List<Annotation> onKotlinsCaller(Executable maker, int index) {
        int count = maker.getParameterCount();
        return Arrays.stream(maker.getDeclaringClass().getDeclaredConstructors())
                .filter(other -> other.getParameterCount() == count + 1
                        && other.getParameterTypes()[count]
                                .getName()
                                .equals("kotlin.jvm.internal.DefaultConstructorMarker")
                        && Arrays.equals(Arrays.copyOf(other.getParameterTypes(), count), maker.getParameterTypes()))
                .flatMap(other -> Arrays.stream(other.getParameters()[index].getAnnotations()))
                .toList();
    }

    /** Without {@code -parameters}, the nth parameter of a type is taken for the nth field of that type. */
    private static String nameOf(Class<?> owner, Parameter[] parameters, int index) {
        Parameter parameter = parameters[index];
        if (owner.isRecord()) {
            return owner.getRecordComponents()[index].getName();
        }
        if (parameter.isNamePresent()) {
            return parameter.getName();
        }
        return fields(owner)
                .filter(field -> field.getType() == parameter.getType())
                .skip(Arrays.stream(parameters, 0, index)
                        .filter(earlier -> earlier.getType() == parameter.getType())
                        .count())
                .map(Field::getName)
                .findFirst()
                .orElse(parameter.getName());
    }

    /** Annotations may be on the parameter, the field or the getter. */
    private static TypeUse typeOf(TypeUse owner, String name, Parameter parameter) {
        TypeUse shape = owner.resolve(parameter.getAnnotatedType());
        List<Annotation> annotations = new ArrayList<>(List.of(parameter.getAnnotations()));
        Optional<Field> field =
                fields(owner.raw()).filter(each -> each.getName().equals(name)).findFirst();
        if (field.isPresent()) {
            annotations.addAll(List.of(field.get().getAnnotations()));
            TypeUse declared = owner.as(field.get().getDeclaringClass())
                    .resolve(field.get().getAnnotatedType());
            shape = shape.merged(declared);
        }
        lineage(owner.raw())
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> method.getParameterCount() == 0
                        && Stream.of("", "get", "is")
                                .anyMatch(prefix -> method.getName().equalsIgnoreCase(prefix + name)))
                .forEach(getter -> annotations.addAll(List.of(getter.getAnnotations())));
        return shape.declaredWith(annotations);
    }

    private static Stream<Field> fields(Class<?> type) {
        return lineage(type)
                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()));
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, owner -> owner != null && !TypeUse.isOfJdk(owner), Class::getSuperclass);
    }
}
