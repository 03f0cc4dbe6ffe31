package dev.assay.internal.fuzzing.search;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.mutation.MethodRewriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes a method call {@link BranchProbes} as it starts, at each branch and catch, and where it compares objects. What
 * it adds has no branch of its own, so the stack map frames stay true.
 */
public final class BranchProbeInserter extends MethodVisitor {
    private static final String PROBES = Type.getInternalName(BranchProbes.class);
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final Pattern WORD = Pattern.compile("\\s?\\S{1,64}\\s?");
    private static final Pattern COMPARING = Pattern.compile("(content)?[eE]quals.*|areEqual|isEqual|compare.*"
            + "|(starts|ends)With|contains(Key)?|(lastI|i)ndexOf|get(OrDefault)?|matcher|guideTowards.*");

    private final BranchTable table = BranchProbes.TABLE;
    private final int index;
    private final BranchTable.Method method;
    private final Set<Label> handlers = new HashSet<>();
    private boolean startsHandler;
    private int line;

    private BranchProbeInserter(MethodVisitor next, String className, String name) {
        super(Opcodes.ASM9, next);
        this.index = table.addMethod(className, name);
        this.method = table.methodAt(index);
    }

    /** A method that its probes would make too large for a class file gets none. */
    public static byte[] withProbes(String className, byte[] original) {
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            try {
                return MethodRewriter.rewrite(
                        original,
                        (next, access, name, type) ->
                                tooLarge.contains(name + type) ? next : new BranchProbeInserter(next, className, name));
            } catch (MethodTooLargeException e) {
                if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
                    return original;
                }
            }
        }
    }

    @Override
    public void visitCode() {
        super.visitCode();
        call("hit", "", method.entryProbe());
    }

    @Override
    public void visitLineNumber(int number, Label start) {
        line = number;
        super.visitLineNumber(number, start);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
        if (type != null) {
            handlers.add(handler);
        }
        super.visitTryCatchBlock(start, end, handler, type);
    }

    @Override
    public void visitLabel(Label label) {
        startsHandler = handlers.contains(label);
        super.visitLabel(label);
    }

    /** A handler's first instruction stores the exception. */
    @Override
    public void visitVarInsn(int opcode, int slot) {
        if (startsHandler) {
            startsHandler = false;
            call("hit", "", table.reserve(1));
        }
        super.visitVarInsn(opcode, slot);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        switch (opcode) {
            case Opcodes.IFEQ, Opcodes.IFNE -> condition(Opcodes.DUP, "zero", "I");
            case Opcodes.IFLT, Opcodes.IFGE -> condition(Opcodes.DUP, "negative", "I");
            case Opcodes.IFGT, Opcodes.IFLE -> condition(Opcodes.DUP, "positive", "I");
            case Opcodes.IF_ICMPEQ, Opcodes.IF_ICMPNE -> condition(Opcodes.DUP2, "equal", "II");
            case Opcodes.IF_ICMPLT, Opcodes.IF_ICMPGE -> condition(Opcodes.DUP2, "less", "II");
            case Opcodes.IF_ICMPGT, Opcodes.IF_ICMPLE -> condition(Opcodes.DUP2, "greater", "II");
            case Opcodes.IFNULL, Opcodes.IFNONNULL -> condition(Opcodes.DUP, "absent", OBJECT);
            case Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE -> condition(Opcodes.DUP2, "same", OBJECT + OBJECT);
            default -> {}
        }
        super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
        select(IntStream.rangeClosed(min, max).toArray(), targets, otherwise);
        super.visitTableSwitchInsn(min, max, otherwise, targets);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
        select(keys, targets, otherwise);
        super.visitLookupSwitchInsn(otherwise, keys, targets);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode == Opcodes.LCMP) {
            super.visitLdcInsn(table.size());
            super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "compareLongs", "(JJI)I", false);
        } else {
            super.visitInsn(opcode);
        }
    }

    @Override
    public void visitLdcInsn(Object value) {
        if (value instanceof String text
                && WORD.matcher(text).matches()
                && !method.constants().contains(text)) {
            method.constants().add(text);
        }
        super.visitLdcInsn(value);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean onInterface) {
        if (name.equals("hashCode") && owner.equals("java/lang/String")) {
            super.visitInsn(Opcodes.DUP);
            call("hashed", "Ljava/lang/String;", index);
        } else if (COMPARING.matcher(name).matches()) {
            comparison((opcode == Opcodes.INVOKESTATIC ? "" : "L") + operandsOf(type));
        }
        super.visitMethodInsn(opcode, owner, name, type, onInterface);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
        super.visitMaxs(stack + 3, locals);
    }

    /** A letter for each parameter: L for any object, and I for any number that takes one slot. */
    private static String operandsOf(String type) {
        return Stream.of(Type.getArgumentTypes(type))
                .map(each -> each.getSort() >= Type.ARRAY ? "L" : each.getSize() == 1 ? "I" : "J")
                .collect(Collectors.joining());
    }

    /** Passes on the first two operands, if they are objects, and leaves the stack as it was. */
    private void comparison(String operands) {
        if (!operands.matches("LL[LI]?")) {
            return;
        }
        if (operands.length() == 2) {
            super.visitInsn(Opcodes.DUP2);
        } else {
            // From [a, b, c] by way of [c, a, b] to [a, b, c, a, b].
            super.visitInsn(Opcodes.DUP_X2);
            super.visitInsn(Opcodes.POP);
            super.visitInsn(Opcodes.DUP2_X1);
        }
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "compared", "(" + OBJECT + OBJECT + ")V", false);
    }

    private void condition(int duplicate, String probe, String operands) {
        super.visitInsn(duplicate);
        call(probe, operands, branch(2));
    }

    /** Keys that lead to the same code share a probe. */
    private void select(int[] keys, Label[] targets, Label otherwise) {
        List<Label> all =
                Stream.concat(Stream.of(targets), Stream.of(otherwise)).toList();
        Map<Label, Integer> ways = new HashMap<>();
        all.forEach(target -> ways.putIfAbsent(target, ways.size()));
        int first = branch(ways.size());
        int[] probes = all.stream()
                .mapToInt(target -> first + requireNonNull(ways.get(target)))
                .toArray();
        super.visitInsn(Opcodes.DUP);
        call("select", "I", table.addSwitch(new BranchTable.Switch(keys, probes)));
    }

    private int branch(int ways) {
        int first = table.reserve(ways);
        method.branches().add(new BranchTable.Branch(line, first, ways));
        return first;
    }

    private void call(String probe, String operands, int number) {
        super.visitLdcInsn(number);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, probe, "(" + operands + "I)V", false);
    }
}
