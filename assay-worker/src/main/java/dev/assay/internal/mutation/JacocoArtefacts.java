package dev.assay.internal.mutation;

import java.util.BitSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** JaCoCo's probes and members, which a loaded class has in it before Assay sees it. */
public final class JacocoArtefacts {
    static final String PREFIX = "$jacoco";

    private JacocoArtefacts() {}

    /** The JVM lets a class be replaced only by one with the same members. */
    public static byte[] withMembersOf(byte[] loaded, byte[] replacement) {
        ClassNode before = new ClassNode();
        ClassNode after = new ClassNode();
        new ClassReader(loaded).accept(before, 0);
        new ClassReader(replacement).accept(after, 0);
        before.fields.stream().filter(field -> field.name.startsWith(PREFIX)).forEach(after.fields::add);
        before.methods.stream().filter(method -> method.name.startsWith(PREFIX)).forEach(after.methods::add);
        ClassWriter writer = new ClassWriter(0);
        after.accept(writer);
        return writer.toByteArray();
    }

    /** The positions of the probes. A method first stores its class's array of flags, and each probe then sets one flag. */
    static BitSet in(MethodCode code) {
        BitSet found = new BitSet();
        boolean isConstant = code.has(0, Opcodes.LDC, Opcodes.CHECKCAST, Opcodes.ASTORE)
                && ((LdcInsnNode) code.get(0)).cst.toString().startsWith(PREFIX + "Data :");
        if (isConstant || code.calls(0, PREFIX + "Init")) {
            int store = isConstant ? 2 : 1;
            found.set(0, store + 1);
            for (int at = store + 1; at < code.size(); at++) {
                if (code.variable(at) == code.variable(store) && code.has(at + 2, Opcodes.ICONST_1, Opcodes.BASTORE)) {
                    found.set(at, at + 4);
                }
            }
        }
        return found;
    }
}
