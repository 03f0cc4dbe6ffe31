package dev.assay.internal.mutation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.TypePath;

/**
 * Works around two faults that HotSpot has in retransforming a class. It goes after every other transformer.
 *
 * <p>JDK 17 forgets the names of parameters, which Spring needs, so they are copied from the class file. And the JVM
 * misreads the type annotations of a record's components, and may then crash, so those are dropped. Their copies on the
 * fields, the accessors and the constructor stay.
 */
final class RetransformRepairs implements ClassFileTransformer {
    private record NamedParameter(@Nullable String name, int access) {}

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null || loader == null) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        // The JVM keeps the attribute's name among the constants, and most classes need no repair.
        String constants = new String(bytes, 0, reader.header, ISO_8859_1);
        if (!constants.contains("MethodParameters") && !redefined.isRecord()) {
            return null;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Repairer(writer, parameters(loader, name + ".class")), 0);
        return writer.toByteArray();
    }

    /** By the name and descriptor of their method. */
    private static Map<String, List<NamedParameter>> parameters(ClassLoader loader, String classFile) {
        Map<String, List<NamedParameter>> parameters = new HashMap<>();
        ClassVisitor collector = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String descriptor, String signature, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9) {
                    @Override
                    public void visitParameter(String name, int flags) {
                        parameters
                                .computeIfAbsent(method.concat(descriptor), key -> new ArrayList<>())
                                .add(new NamedParameter(name, flags));
                    }
                };
            }
        };
        try (InputStream bytes = loader.getResourceAsStream(classFile)) {
            if (bytes != null) {
                new ClassReader(bytes).accept(collector, ClassReader.SKIP_CODE);
            }
        } catch (IOException unreadable) {
            // The class keeps what names the JVM gave.
        }
        return parameters;
    }

    private static final class Repairer extends ClassVisitor {
        private final Map<String, List<NamedParameter>> parameters;

        Repairer(ClassVisitor next, Map<String, List<NamedParameter>> parameters) {
            super(Opcodes.ASM9, next);
            this.parameters = parameters;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String method, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, method, descriptor, signature, thrown);
            List<NamedParameter> named = parameters.get(method.concat(descriptor));
            if (named == null) {
                return next;
            }
            named.forEach(parameter -> next.visitParameter(parameter.name(), parameter.access()));
            return new MethodVisitor(Opcodes.ASM9, next) {
                @Override
                public void visitParameter(String name, int flags) {}
            };
        }

        @Override
        public RecordComponentVisitor visitRecordComponent(String name, String descriptor, String signature) {
            return new RecordComponentVisitor(Opcodes.ASM9, super.visitRecordComponent(name, descriptor, signature)) {
                @Override
                public @Nullable AnnotationVisitor visitTypeAnnotation(
                        int reference, TypePath path, String annotation, boolean visible) {
                    return null;
                }
            };
        }
    }
}
