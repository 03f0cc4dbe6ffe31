package dev.assay.internal.mutation;

import java.util.BitSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds the instructions that Kotlin's compiler adds of its own accord, or copies from elsewhere. */
final class KotlinArtefacts {
    static final String METADATA = "Lkotlin/Metadata;";

    /** The first entry of a source map is the file's own lines. Inlined code is numbered on from there. */
    private static final Pattern OWN_LINES = Pattern.compile("\\*L\\R1#1,(\\d+):1\\R");

    private static final Set<Integer> MOVES = Set.of(Opcodes.DUP, Opcodes.POP, Opcodes.ACONST_NULL, Opcodes.GOTO);

    private static final Set<Integer> ZEROS =
            Set.of(Opcodes.ICONST_0, Opcodes.LCONST_0, Opcodes.FCONST_0, Opcodes.DCONST_0);

    private final boolean isKotlin;
    private final boolean isCopy;
    private final boolean hasLines;
    private final int lastLine;

    KotlinArtefacts(ClassNode type) {
        isKotlin = type.visibleAnnotations != null
                && type.visibleAnnotations.stream().anyMatch(annotation -> annotation.desc.equals(METADATA));
        isCopy = type.name.contains("$$inlined$");
        hasLines = type.methods.stream()
                .anyMatch(method -> IntStream.range(0, method.instructions.size())
                        .anyMatch(at -> method.instructions.get(at) instanceof LineNumberNode));
        Matcher own = OWN_LINES.matcher(String.valueOf(type.sourceDebug));
        lastLine = own.find() ? Integer.parseInt(own.group(1)) : Integer.MAX_VALUE;
    }

    /** Their positions. */
    BitSet in(MethodCode code) {
        BitSet found = new BitSet();
        if (!isKotlin) {
            return found;
        }
        for (int at = 0; at < code.size(); at++) {
            // The members of a data class, and the checks of parameters, are on no line.
            if (isCopy || (hasLines && code.line(at) == 0) || code.line(at) > lastLine || returnsUnit(code, at)) {
                found.set(at);
            }
            findNullCheck(code, at, found);
            findFailure(code, at, found);
            findOmittedArguments(code, at, found);
            // Each inlined body starts by setting a variable that only a debugger reads.
            int next = at + 2;
            if (code.has(at, Opcodes.ICONST_0, Opcodes.ISTORE)
                    && hasLocal(
                            code,
                            local -> local.name.startsWith("$i$")
                                    && local.index == code.variable(next - 1)
                                    && code.position(local.start) == next)) {
                found.set(at, next);
            }
        }
        if (isPlainAccessor(code, found)) {
            found.set(0, code.size());
        }
        return found;
    }

    /** Kotlin's callers run copies of an inline function, so a mutant in the function itself is never reached. */
    boolean isInline(MethodCode code) {
        return isKotlin && hasLocal(code, local -> local.name.equals("$i$f$" + code.method().name));
    }

    /** The calls behind {@code !!}, {@code lateinit}, and a parameter or result that may not be null. */
    private static void findNullCheck(MethodCode code, int at, BitSet found) {
        if (code.get(at) instanceof MethodInsnNode call
                && call.owner.equals("kotlin/jvm/internal/Intrinsics")
                && call.desc.endsWith(")V")) {
            found.set(call.desc.contains("String;") && code.opcode(at - 1) == Opcodes.LDC ? at - 1 : at, at + 1);
        }
    }

    /** What an unset {@code lateinit} or a {@code when} with no match throws, with the conditions that lead there. */
    private static void findFailure(MethodCode code, int at, BitSet found) {
        int start;
        if (code.get(at) instanceof TypeInsnNode made && made.desc.equals("kotlin/NoWhenBranchMatchedException")) {
            start = at;
            found.set(at, Math.min(at + 4, code.size()));
        } else if (code.get(at) instanceof LdcInsnNode
                && code.calls(at + 1, "throwUninitializedPropertyAccessException")) {
            start = code.opcode(at - 1) == Opcodes.POP ? at - 1 : at;
            found.set(start, Math.min(at + (code.opcode(at + 3) == Opcodes.ARETURN ? 4 : 3), code.size()));
        } else {
            return;
        }
        for (int jump = 0; jump < code.size(); jump++) {
            if (code.get(jump) instanceof JumpInsnNode branch
                    && (jump == start - 1 || code.position(branch.label) == start)) {
                found.set(jump);
            }
        }
    }

    /** A caller passes zero for each number that it leaves out, and then a mask. A zero of the user's looks the same. */
    private static void findOmittedArguments(MethodCode code, int at, BitSet found) {
        if (code.opcode(at - 2) >= Opcodes.ICONST_M1
                && code.opcode(at - 2) <= Opcodes.LDC
                && code.get(at) instanceof MethodInsnNode call
                && (call.name.endsWith("$default")
                        || call.desc.endsWith("ILkotlin/jvm/internal/DefaultConstructorMarker;)V"))) {
            found.set(at - 2);
            IntStream.range(code.statementStart(at), at)
                    .filter(argument -> ZEROS.contains(code.opcode(argument)))
                    .forEach(found::set);
        }
    }

    private static boolean returnsUnit(MethodCode code, int at) {
        return code.has(at - 1, Opcodes.GETSTATIC, Opcodes.ARETURN)
                && ((FieldInsnNode) code.get(at - 1)).owner.equals("kotlin/Unit");
    }

    /** A getter or setter that only moves a value from or to the field of its name. */
    private static boolean isPlainAccessor(MethodCode code, BitSet found) {
        String property = code.method().name.replaceFirst("^(get|set|is)(\\P{Ll}[^-$]*).*", "$2");
        boolean usesField = false;
        for (int at = found.nextClearBit(0); at < code.size(); at = found.nextClearBit(at + 1)) {
            int opcode = code.opcode(at);
            if (code.get(at) instanceof FieldInsnNode field
                    && (field.name.equalsIgnoreCase(property) || field.name.equals("is" + property))) {
                usesField = true;
            } else if (code.variable(at) < 0
                    && !MOVES.contains(opcode)
                    && (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN)) {
                return false;
            }
        }
        return usesField
                && !property.equals(code.method().name)
                && Type.getArgumentTypes(code.method().desc).length
                        == (code.method().name.startsWith("set") ? 1 : 0);
    }

    private static boolean hasLocal(MethodCode code, Predicate<LocalVariableNode> wanted) {
        return code.method().localVariables.stream().anyMatch(wanted);
    }
}
