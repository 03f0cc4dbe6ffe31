package dev.assay.internal.classpath;

import dev.assay.internal.text.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a class file declares and uses, read without loading it. */
public final class ClassOutline {
    private static final int MAJOR_VERSION_OF_JAVA_0 = 44;

    private final Set<String> used = new TreeSet<>();

    /** Each member's declaration, with a digest of its modifiers, annotations and code or value. */
    private final Map<String, Supplier<String>> members = new TreeMap<>();

    private int access;
    private int release;
    private String supertypes = "";

    private ClassOutline() {}

    /** Nothing if the bytes are not a class file of a known version. */
    public static Optional<ClassOutline> of(byte[] classFile) {
        ClassOutline outline = new ClassOutline();
        try {
            new ClassReader(classFile)
                    .accept(outline.new Declarations(), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            return Optional.of(outline);
        } catch (RuntimeException malformed) {
            return Optional.empty();
        }
    }

    public boolean isPublic() {
        return (access & Opcodes.ACC_PUBLIC) != 0;
    }

    public boolean hasMain() {
        return members.containsKey("void main(String[])") || members.containsKey("void main()");
    }

    /** The classes that it extends or that its code needs. Annotations do not count, as the JVM skips missing ones. */
    public Set<String> usedClasses() {
        return Collections.unmodifiableSet(used);
    }

    /** How another copy differs from this one, a line each, where the two are called by the given names. */
    public List<String> differences(String name, ClassOutline other, String otherName) {
        List<String> lines = new ArrayList<>();
        if (!supertypes.equals(other.supertypes)) {
            lines.add("extends " + supertypes + " in " + name + ", but " + other.supertypes + " in " + otherName);
        }
        other.onlyHere(this).forEach(member -> lines.add("only in " + otherName + ": " + member));
        onlyHere(other).forEach(member -> lines.add("only in " + name + ": " + member));
        members.forEach((member, digest) -> {
            if (!other.members.getOrDefault(member, digest).get().equals(digest.get())) {
                lines.add("changed: " + member);
            }
        });
        if (release != other.release) {
            lines.add("built for Java " + release + " in " + name + ", but " + other.release + " in " + otherName);
        }
        return lines.isEmpty()
                ? List.of("the same members and code; debug data, layout or class attributes differ")
                : lines;
    }

    private Stream<String> onlyHere(ClassOutline other) {
        return members.keySet().stream().filter(member -> !other.members.containsKey(member));
    }

    private void use(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (element.getSort() == Type.OBJECT) {
            used.add(element.getClassName());
        }
    }

    /** Writing a member into a class of its own frees its bytes from the layout of the constant pool. */
    private ClassWriter holderFor(String member) {
        ClassWriter holder = new ClassWriter(0);
        holder.visit(Opcodes.V1_8, 0, "Holder", null, "java/lang/Object", null);
        members.put(member, () -> Hashes.hex(holder.toByteArray(), 16));
        return holder;
    }

    private static String shown(Type type) {
        return type.getClassName().replaceFirst("^java\\.lang\\.(?=[A-Z])", "");
    }

    private final class Declarations extends ClassVisitor {
        Declarations() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visit(
                int version, int flags, String name, String signature, @Nullable String parent, String[] interfaces) {
            access = flags;
            release = (version & 0xffff) - MAJOR_VERSION_OF_JAVA_0;
            List<Type> types = Stream.concat(Stream.ofNullable(parent), Arrays.stream(interfaces))
                    .map(Type::getObjectType)
                    .toList();
            types.forEach(ClassOutline.this::use);
            supertypes = types.stream().map(ClassOutline::shown).collect(Collectors.joining(", "));
        }

        @Override
        public FieldVisitor visitField(int flags, String name, String descriptor, String signature, Object value) {
            return holderFor(shown(Type.getType(descriptor)) + " " + name)
                    .visitField(flags, name, descriptor, signature, value);
        }

        @Override
        public MethodVisitor visitMethod(
                int flags, String name, String descriptor, String signature, String[] exceptions) {
            String parameters = Arrays.stream(Type.getArgumentTypes(descriptor))
                    .map(ClassOutline::shown)
                    .collect(Collectors.joining(", ", "(", ")"));
            String member = shown(Type.getReturnType(descriptor)) + " " + name + parameters;
            return new Code(holderFor(member).visitMethod(flags, name, descriptor, signature, exceptions));
        }
    }

    private final class Code extends MethodVisitor {
        Code(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            use(Type.getObjectType(type));
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            use(Type.getObjectType(owner));
            super.visitFieldInsn(opcode, owner, name, descriptor);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            use(Type.getObjectType(owner));
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
                if (argument instanceof Handle target) {
                    use(Type.getObjectType(target.getOwner()));
                }
            }
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        }

        @Override
        public void visitLdcInsn(Object value) {
            if (value instanceof Type type) {
                use(type);
            }
            super.visitLdcInsn(value);
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
            if (type != null) {
                use(Type.getObjectType(type));
            }
            super.visitTryCatchBlock(start, end, handler, type);
        }
    }
}
