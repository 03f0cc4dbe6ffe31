package dev.assay.internal.kotlin;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A class that was written in Kotlin. */
public final class KotlinClass {
    private static final int OBJECT = 5;
    private static final int COMPANION = 6;
    private static final int DATA = 1 << 10;
    private static final int VALUE = 1 << 13;
    private static final ClassValue<Optional<KotlinClass>> READ = new ClassValue<>() {
        @Override
        protected Optional<KotlinClass> computeValue(Class<?> type) {
            return KotlinMetadata.of(type).map(metadata -> new KotlinClass(type, metadata));
        }
    };

    private final Class<?> type;
    private final KotlinMetadata metadata;
    private final Optional<KotlinFunction> primary;
    private final List<KotlinFunction> functions;

    private KotlinClass(Class<?> type, KotlinMetadata metadata) {
        this.type = type;
        this.metadata = metadata;
        this.primary = metadata.constructors(true).findFirst();
        this.functions = Stream.of(
                        primary.stream(), metadata.constructors(false), metadata.functions(), metadata.setters())
                .flatMap(some -> some)
                .toList();
    }

    public static Optional<KotlinClass> of(Class<?> type) {
        return READ.get(type);
    }

    /** How Kotlin declares a method or a constructor, if it does. A class gets copies of its interfaces' methods. */
    public static Optional<KotlinFunction> declarationOf(Executable compiled) {
        return withInterfaces(compiled.getDeclaringClass())
                .flatMap(owner -> of(owner).stream())
                .flatMap(owner -> owner.functions.stream())
                .filter(function -> function.isCompiledTo(compiled))
                .findFirst();
    }

    /** A method's name as it was written, with nothing that the compiler has added. */
    public static String sourceName(Class<?> owner, String method) {
        return of(owner).stream()
                .flatMap(kotlin -> kotlin.functions.stream())
                .filter(function -> function.jvmName().equals(method))
                .map(KotlinFunction::name)
                .findFirst()
                .orElse(method);
    }

    /** The class that a type names, as another class sees it. */
    public static Class<?> load(String className, Class<?> user) {
        try {
            return Class.forName(className, false, user.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(className + " is not on the class path", e);
        }
    }

    public boolean isData() {
        return (metadata.flags() & DATA) != 0;
    }

    public boolean isValue() {
        return (metadata.flags() & VALUE) != 0;
    }

    public boolean isObject() {
        return kind() == OBJECT || kind() == COMPANION;
    }

    /** The one value of an object. */
    public Object instance() {
        try {
            Field field = kind() == OBJECT
                    ? type.getDeclaredField("INSTANCE")
                    : type.getDeclaringClass().getDeclaredField(type.getSimpleName());
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type.getName() + " has no instance that can be read", e);
        }
    }

    /** Java sees these only in classes that are compiled for version 17 or later. */
    public List<Class<?>> sealedSubclasses() {
        return metadata.sealedSubclasses()
                .<Class<?>>map(name -> load(name, type))
                .toList();
    }

    /** What it passes to a supertype. Java sees none of it if one argument is {@code Nothing}. */
    public List<KotlinType> argumentsOf(Class<?> supertype) {
        return metadata.supertypes()
                .filter(parent -> parent.className().equals(Optional.of(supertype.getName())))
                .flatMap(parent -> parent.arguments().stream())
                .toList();
    }

    /** The names of its primary constructor's parameters, which in a data class are those of fields too. */
    public List<String> components() {
        return primary.stream()
                .flatMap(constructor -> constructor.parameters().stream())
                .map(KotlinFunction.Parameter::name)
                .toList();
    }

    /** Nothing if it is private. That of a value class is a static method, whose result is still to be boxed. */
    public Optional<Executable> primaryConstructor() {
        return primary.filter(declared -> !declared.isPrivate())
                .flatMap(declared -> Stream.<Executable>concat(
                                Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                        .filter(declared::isCompiledTo)
                        .findFirst());
    }

    /** The static method that makes an object of a value class from what it holds. */
    public Method boxer() {
        return method("box-impl");
    }

    public Method unboxer() {
        return method("unbox-impl");
    }

    private Method method(String name) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && method.trySetAccessible())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(type.getName() + " has no method " + name));
    }

    private int kind() {
        return metadata.flags() >> 6 & 7;
    }

    private static Stream<Class<?>> withInterfaces(Class<?> type) {
        return Stream.concat(Stream.of(type), Stream.of(type.getInterfaces()).flatMap(KotlinClass::withInterfaces));
    }
}
