package dev.assay.internal.mutation;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Puts a visitor in front of each method of a class. */
public interface MethodRewriter {
    MethodVisitor wrap(MethodVisitor next, int access, String name, String type);

    static byte[] rewrite(byte[] bytes, MethodRewriter rewriter) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassVisitor methods = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return rewriter.wrap(super.visitMethod(access, name, type, generic, thrown), access, name, type);
            }
        };
        reader.accept(methods, 0);
        return writer.toByteArray();
    }
}
