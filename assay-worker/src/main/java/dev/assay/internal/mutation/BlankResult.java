package dev.assay.internal.mutation;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The plainest value that a method can return.
 *
 * @param source as Java writes it, which is empty for a void method
 * @param code pushes it
 */
record BlankResult(String source, List<AbstractInsnNode> code) {
    private static final Map<String, Type> BOXES = Map.of(
            "Boolean",
            Type.BOOLEAN_TYPE,
            "Byte",
            Type.BYTE_TYPE,
            "Character",
            Type.CHAR_TYPE,
            "Short",
            Type.SHORT_TYPE,
            "Integer",
            Type.INT_TYPE,
            "Long",
            Type.LONG_TYPE,
            "Float",
            Type.FLOAT_TYPE,
            "Double",
            Type.DOUBLE_TYPE);

    /** There are two for a truth value, and otherwise one. */
    static List<BlankResult> of(Type type) {
        return switch (type.getSort()) {
            case Type.VOID -> List.of(pushing("", Opcodes.NOP));
            case Type.BOOLEAN -> List.of(pushing("false", Opcodes.ICONST_0), pushing("true", Opcodes.ICONST_1));
            case Type.LONG -> List.of(pushing("0", Opcodes.LCONST_0));
            case Type.FLOAT -> List.of(pushing("0", Opcodes.FCONST_0));
            case Type.DOUBLE -> List.of(pushing("0", Opcodes.DCONST_0));
            case Type.ARRAY, Type.OBJECT -> ofReference(type);
            default -> List.of(pushing("0", Opcodes.ICONST_0));
        };
    }

    /** Whether the instruction, the last of an expression and not its boxing, gives this very value. */
    boolean isGivenBy(AbstractInsnNode last) {
        AbstractInsnNode own = code.get(0);
        if (last instanceof FieldInsnNode field) {
            return field.owner.equals("java/lang/Boolean") && field.name.equalsIgnoreCase(source);
        }
        if (last instanceof MethodInsnNode call) {
            return own instanceof MethodInsnNode
                    && call.owner.matches("(java/util|kotlin/collections)/.*")
                    && call.desc.startsWith("()")
                    && call.name.matches("of|empty.*|<init>");
        }
        return last.getOpcode() == own.getOpcode()
                && !(last instanceof LdcInsnNode constant && !constant.cst.equals(""));
    }

    private static List<BlankResult> ofReference(Type type) {
        String name = type.getInternalName();
        Type primitive = BOXES.get(name.replace("java/lang/", ""));
        if (primitive != null && name.startsWith("java/")) {
            MethodInsnNode box = new MethodInsnNode(
                    Opcodes.INVOKESTATIC, name, "valueOf", Type.getMethodDescriptor(type, primitive));
            return of(primitive).stream()
                    .map(blank -> new BlankResult(blank.source, List.of(blank.code.get(0), box)))
                    .toList();
        }
        return List.of(
                switch (name) {
                    case "java/lang/String" -> new BlankResult("\"\"", List.of(new LdcInsnNode("")));
                    case "java/util/List", "java/util/Collection", "java/lang/Iterable" -> emptyCollection("List");
                    case "java/util/Set" -> emptyCollection("Set");
                    case "java/util/Map" -> emptyCollection("Map");
                    case "java/util/Optional" -> calling(name, "empty", name, false);
                    case "java/util/stream/Stream" -> calling(name, "empty", name, true);
                    default -> pushing("null", Opcodes.ACONST_NULL);
                });
    }

    private static BlankResult pushing(String source, int opcode) {
        return new BlankResult(source, List.of(new InsnNode(opcode)));
    }

    private static BlankResult emptyCollection(String kind) {
        return calling("java/util/Collections", "empty" + kind, "java/util/" + kind, false);
    }

    private static BlankResult calling(String owner, String method, String result, boolean isInterface) {
        return new BlankResult(
                owner.substring(owner.lastIndexOf('/') + 1) + "." + method + "()",
                List.of(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, method, "()L" + result + ";", isInterface)));
    }
}
