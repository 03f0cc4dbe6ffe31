package dev.assay.internal.kotlin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.annotation.Annotation;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decodes the {@code kotlin.Metadata} of a class. The numbers are those of Kotlin's {@code metadata.proto}. */
final class KotlinMetadata {
    private static final int OF_A_CLASS = 1;
    private static final int PUBLIC_AND_FINAL = 6;
    private static final int JVM_EXTENSION = 100;

    private static final int CLASS_FLAGS = 1;
    private static final int CLASS_TYPE_PARAMETER = 5;
    private static final int CLASS_SUPERTYPE = 6;
    private static final int CLASS_CONSTRUCTOR = 8;
    private static final int CLASS_FUNCTION = 9;
    private static final int CLASS_PROPERTY = 10;
    private static final int CLASS_SEALED_SUBCLASS = 16;
    private static final int CONSTRUCTOR_FLAGS = 1;
    private static final int CONSTRUCTOR_PARAMETER = 2;
    private static final int FUNCTION_PARAMETER = 6;
    private static final int SIGNATURE_NAME = 1;
    private static final int SIGNATURE_DESCRIPTOR = 2;
    private static final int TYPE_ARGUMENT = 2;
    private static final int TYPE_NULLABLE = 3;
    private static final int TYPE_CLASS = 6;
    private static final int TYPE_VARIABLE_ID = 7;
    private static final int TYPE_VARIABLE_NAME = 9;
    private static final int ARGUMENT_TYPE = 2;
    // These are the same for each kind of declaration.
    private static final int ID = 1;
    private static final int NAME = 2;
    private static final int TYPE = 3;

    private final ProtoMessage declared;
    private final List<String> strings;

    private KotlinMetadata(ProtoMessage declared, List<String> strings) {
        this.declared = declared;
        this.strings = strings;
    }

    /** Nothing for a Java class, a lambda or a file's functions. */
    static Optional<KotlinMetadata> of(Class<?> type) {
        return Stream.of(type.getDeclaredAnnotations())
                .filter(annotation -> annotation.annotationType().getName().equals("kotlin.Metadata"))
                .filter(annotation -> member(annotation, "k").equals(OF_A_CLASS))
                .findFirst()
                .map(annotation -> {
                    // After a zero, each character is a byte. A table that is not needed here comes before the class.
                    String text = String.join("", (String[]) member(annotation, "d1"));
                    if (!text.startsWith("\0")) {
                        throw new IllegalArgumentException(
                                "the Kotlin metadata of " + type.getName() + " cannot be read");
                    }
                    ByteBuffer bytes = ByteBuffer.wrap(text.substring(1).getBytes(ISO_8859_1));
                    ProtoMessage.block(bytes);
                    return new KotlinMetadata(new ProtoMessage(bytes), List.of((String[]) member(annotation, "d2")));
                });
    }

    int flags() {
        return declared.number(CLASS_FLAGS).orElse(PUBLIC_AND_FINAL);
    }

    Stream<String> sealedSubclasses() {
        return declared.packedNumbers(CLASS_SEALED_SUBCLASS).stream().flatMap(index -> className(index).stream());
    }

    Stream<KotlinType> supertypes() {
        return declared.messages(CLASS_SUPERTYPE).stream().map(this::type);
    }

    Stream<KotlinFunction> constructors(boolean primary) {
        return declared.messages(CLASS_CONSTRUCTOR).stream()
                .filter(constructor -> ((constructorFlags(constructor) >> 4 & 1) == 0) == primary)
                .map(constructor -> {
                    boolean isPrivate = (constructorFlags(constructor) >> 1 & 7) == 1;
                    return function(constructor, "<init>", isPrivate, CONSTRUCTOR_PARAMETER);
                });
    }

    Stream<KotlinFunction> functions() {
        return declared.messages(CLASS_FUNCTION).stream()
                .map(function -> function(function, name(function), false, FUNCTION_PARAMETER));
    }

    /** The setter that each property has if it is a {@code var}. */
    Stream<KotlinFunction> setters() {
        return declared.messages(CLASS_PROPERTY).stream().map(this::parameter).map(property -> {
            String stem = property.name().replaceFirst("^is(?=\\P{Ll})", "");
            String setter = "set" + Character.toUpperCase(stem.charAt(0)) + stem.substring(1);
            return new KotlinFunction(setter, setter, Optional.empty(), false, List.of(property));
        });
    }

    private static int constructorFlags(ProtoMessage constructor) {
        return constructor.number(CONSTRUCTOR_FLAGS).orElse(PUBLIC_AND_FINAL);
    }

    private KotlinFunction function(ProtoMessage function, String name, boolean isPrivate, int parameterField) {
        Optional<ProtoMessage> signature = function.message(JVM_EXTENSION);
        return new KotlinFunction(
                name,
                signature
                        .flatMap(jvm -> jvm.number(SIGNATURE_NAME))
                        .map(strings::get)
                        .orElse(name),
                signature.flatMap(jvm -> jvm.number(SIGNATURE_DESCRIPTOR)).map(strings::get),
                isPrivate,
                function.messages(parameterField).stream().map(this::parameter).toList());
    }

    private KotlinFunction.Parameter parameter(ProtoMessage parameter) {
        return new KotlinFunction.Parameter(
                name(parameter), parameter.message(TYPE).map(this::type).orElse(KotlinType.STAR));
    }

    private KotlinType type(ProtoMessage type) {
        List<ProtoMessage> variables = declared.messages(CLASS_TYPE_PARAMETER);
        return new KotlinType(
                type.number(TYPE_CLASS).flatMap(this::className),
                IntStream.range(0, variables.size())
                        .filter(index -> variables.get(index).number(ID).equals(type.number(TYPE_VARIABLE_ID))
                                || variables.get(index).number(NAME).equals(type.number(TYPE_VARIABLE_NAME)))
                        .findFirst()
                        .orElse(-1),
                type.number(TYPE_NULLABLE).orElse(0) != 0,
                type.messages(TYPE_ARGUMENT).stream()
                        .map(argument ->
                                argument.message(ARGUMENT_TYPE).map(this::type).orElse(KotlinType.STAR))
                        .toList(),
                type.messages(JVM_EXTENSION).stream()
                        .flatMap(annotation -> annotation.number(ID).flatMap(this::className).stream())
                        .toList());
    }

    private String name(ProtoMessage declaration) {
        return strings.get(declaration.number(NAME).orElseThrow());
    }

    /** It is written as a descriptor, and is empty for most built-in types. Those of functions have no class. */
    private Optional<String> className(int index) {
        return Optional.of(strings.get(index))
                .filter(written -> written.startsWith("L") && written.endsWith(";"))
                .map(written -> written.substring(1, written.length() - 1).replace('/', '.'))
                .filter(name -> !name.matches("kotlin\\.(.*Function\\d+|reflect\\..*)"));
    }

    private static Object member(Annotation annotation, String name) {
        try {
            return annotation.annotationType().getMethod(name).invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("kotlin.Metadata has no readable '" + name + "'", e);
        }
    }
}
