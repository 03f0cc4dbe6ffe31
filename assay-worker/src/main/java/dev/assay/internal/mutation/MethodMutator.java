package dev.assay.internal.mutation;

import java.lang.invoke.MethodType;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Finds the mutants of one method. It adds branches only through a {@link BranchWriter}, so the frames stay true. */
final class MethodMutator extends MethodVisitor {

    private static final List<MutationOperator> OF_RESULTS =
            List.of(MutationOperator.RESULT_GROWN, MutationOperator.RESULT_INVERTED, MutationOperator.RESULT_ERRATIC);

    /** In place of the index of a mutant that cannot be made here. */
    private static final int NONE = -1;

    private final ClassMutator enclosing;
    private final Map<List<Object>, Integer> ofSites = new HashMap<>();
    private @Nullable MutationSite site;
    private final String signature;
    private final Type result;
    private final Map<MutationOperator, Integer> ordinals = new EnumMap<>(MutationOperator.class);
    private final Label body = new Label();
    private String place;
    private @Nullable String firstPlace;

    /** In a constructor, how many calls of constructors are to come before the object exists. */
    private int constructorsAwaited;

    MethodMutator(MethodVisitor out, ClassMutator enclosing, String name, String descriptor) {
        super(Opcodes.ASM9, out);
        this.enclosing = enclosing;
        this.signature = name + descriptor;
        this.result = Type.getReturnType(descriptor);
        this.place = enclosing.place(0);
        this.constructorsAwaited = name.equals("<init>") ? 1 : 0;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (constructorsAwaited == 0) {
            super.visitLabel(body);
        }
    }

    /** From now on, only what the latest site allows is a mutant. */
    void visitSite(MutationSite next) {
        site = next;
        if (next.origin instanceof MethodNode) {
            place = enclosing.place(next.lines.get(0));
            BlankResult blank = next.results.get(0);
            String change = blank.source().isEmpty() ? "does nothing" : "only returns " + blank.source();
            mutate(add(MutationOperator.EMPTY, change), () -> returnBlank(blank), () -> {});
            return;
        }
        for (BlankResult blank : next.results) {
            mutate(
                    add(MutationOperator.RETURN, "returns " + blank.source()),
                    () -> askUnlessReturning(blank),
                    () -> {
                        pop(result);
                        returnBlank(blank);
                    },
                    () -> {});
        }
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        if (opcode == Opcodes.NEW && constructorsAwaited > 0) {
            constructorsAwaited++;
        }
        super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
        place = Objects.requireNonNullElse(firstPlace, place);
        int index = add(MutationOperator.SWALLOW, "returns instead of throwing");
        if (constructorsAwaited == 0 && needsProbe(index)) {
            probeExceptions(index);
        }
        super.visitMaxs(stack, locals);
    }

    @Override
    public void visitLineNumber(int number, Label start) {
        place = enclosing.place(number);
        firstPlace = Objects.requireNonNullElse(firstPlace, place);
        super.visitLineNumber(number, start);
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
            OF_RESULTS.forEach(this::probeResult);
        }
        int other = OpcodeSwaps.arithmetic(opcode);
        int constant = opcode - Opcodes.ICONST_0;
        int wrong = constant == 1 ? 0 : constant + 1;
        Runnable right = () -> super.visitInsn(opcode);
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            mutate(add(MutationOperator.CONSTANT, uses(wrong, constant)), () -> super.visitLdcInsn(wrong), right);
        } else if (other != opcode) {
            mutate(
                    add(MutationOperator.ARITHMETIC, uses(OpcodeSwaps.symbol(other), OpcodeSwaps.symbol(opcode))),
                    () -> super.visitInsn(other),
                    right);
        } else {
            right.run();
        }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        mutate(
                opcode == Opcodes.NEWARRAY ? NONE : add(MutationOperator.CONSTANT, uses(operand + 1, operand)),
                () -> super.visitLdcInsn(operand + 1),
                () -> super.visitIntInsn(opcode, operand));
    }

    @Override
    public void visitLdcInsn(Object value) {
        int index = value instanceof Number
                ? add(MutationOperator.CONSTANT, uses(ReturnValueMutator.grown(value), value))
                : value instanceof String
                        ? add(MutationOperator.CONSTANT, "uses a text constant with an X added")
                        : NONE;
        mutate(index, () -> super.visitLdcInsn(ReturnValueMutator.grown(value)), () -> super.visitLdcInsn(value));
    }

    @Override
    public void visitIincInsn(int variable, int increment) {
        int wrong = increment + Integer.signum(increment);
        mutate(
                add(MutationOperator.ARITHMETIC, "adds " + wrong + " instead of " + increment),
                () -> super.visitIincInsn(variable, wrong),
                () -> super.visitIincInsn(variable, increment));
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        int negated = OpcodeSwaps.negated(opcode);
        int shifted = OpcodeSwaps.boundary(opcode);
        int negation =
                negated == opcode ? NONE : add(MutationOperator.CONDITION, "takes the other branch of a condition");
        int shift = shifted == opcode ? NONE : add(MutationOperator.BOUNDARY, OpcodeSwaps.describeBoundary(opcode));
        mutate(
                negation,
                () -> super.visitJumpInsn(negated, target),
                () -> mutate(
                        shift,
                        () -> askIfEqual(opcode),
                        () -> super.visitJumpInsn(shifted, target),
                        () -> super.visitJumpInsn(opcode, target)));
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String field, String descriptor) {
        Type type = Type.getType(descriptor);
        // A reference that is never set would be a null mutant.
        boolean canSkip = opcode == Opcodes.PUTFIELD
                && !enclosing.isFinal(field)
                && (type.getSort() < Type.ARRAY || !signature.startsWith("<init>"));
        mutate(
                canSkip ? add(MutationOperator.STORE, "does not set " + field) : NONE,
                () -> {
                    pop(type);
                    super.visitInsn(Opcodes.POP);
                },
                () -> super.visitFieldInsn(opcode, owner, field, descriptor));
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String method, String descriptor, boolean isInterface) {
        Type returned = Type.getReturnType(descriptor);
        boolean hasReceiver = opcode != Opcodes.INVOKESTATIC;
        boolean fluent = hasReceiver && returned.equals(Type.getObjectType(owner));
        boolean modifies = hasReceiver
                && owner.startsWith("java/util/")
                && returned.equals(Type.BOOLEAN_TYPE)
                && Stream.of("add", "offer", "remove", "retain").anyMatch(method::startsWith);
        // With branches, only a call whose result is thrown away gets here as a mutant.
        boolean canSkip = !method.equals("<init>")
                && (returned.equals(Type.VOID_TYPE) || fluent || modifies || enclosing.isBranching());
        Runnable skip = () -> {
            Type[] arguments = Type.getArgumentTypes(descriptor);
            for (int index = arguments.length - 1; index >= 0; index--) {
                pop(arguments[index]);
            }
            if (hasReceiver && !fluent) {
                super.visitInsn(Opcodes.POP);
            }
            if (modifies) {
                super.visitInsn(Opcodes.ICONST_1);
            } else if (!fluent && !returned.equals(Type.VOID_TYPE)) {
                BlankResult.of(returned).get(0).code().forEach(instruction -> instruction.accept(mv));
            }
        };
        mutate(
                canSkip ? add(MutationOperator.CALL, "does not call " + method) : NONE,
                skip,
                () -> super.visitMethodInsn(opcode, owner, method, descriptor, isInterface));
        if (constructorsAwaited > 0 && method.equals("<init>") && --constructorsAwaited == 0) {
            super.visitLabel(body);
        }
    }

    /** Adds a last handler around the whole body, whose probe throws the exception on unless it is to be swallowed. */
    private void probeExceptions(int index) {
        Label handler = new Label();
        super.visitTryCatchBlock(body, handler, handler, "java/lang/Exception");
        super.visitLabel(handler);
        if (enclosing.hasFrames()) {
            super.visitFrame(enclosing.frameKind(), 0, new Object[0], 1, new Object[] {"java/lang/Exception"});
        }
        callProbe("thrown", "(Ljava/lang/Exception;Ljava/lang/String;I)V", index);
        returnBlank(BlankResult.of(result.getSort() < Type.ARRAY ? result : Type.getType(Object.class))
                .get(0));
    }

    private void returnBlank(BlankResult blank) {
        blank.code().forEach(instruction -> instruction.accept(mv));
        super.visitInsn(result.getOpcode(Opcodes.IRETURN));
    }

    private void probeResult(MutationOperator operator) {
        int index = add(operator, "returns a wrong result");
        if (!needsProbe(index)) {
            return;
        }
        boolean primitive = result.getSort() < Type.ARRAY;
        Type boxed = primitive ? boxed() : result;
        if (primitive) {
            super.visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    boxed.getInternalName(),
                    "valueOf",
                    Type.getMethodDescriptor(boxed, result),
                    false);
        }
        super.visitLdcInsn(boxed.getClassName());
        callProbe("result", "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;I)Ljava/lang/Object;", index);
        super.visitTypeInsn(Opcodes.CHECKCAST, boxed.getInternalName());
        if (primitive) {
            super.visitMethodInsn(
                    Opcodes.INVOKEVIRTUAL,
                    boxed.getInternalName(),
                    result.getClassName() + "Value",
                    Type.getMethodDescriptor(result),
                    false);
        }
    }

    private Type boxed() {
        Class<?> primitive = MethodType.fromMethodDescriptorString("()" + result.getDescriptor(), null)
                .wrap()
                .returnType();
        return Type.getType(primitive);
    }

    private void mutate(int index, Runnable wrong, Runnable right) {
        mutate(index, () -> "isOn(I)Z", wrong, right);
    }

    /**
     * Writes the wrong code, the right code, or a branch between them.
     *
     * @param question pushes what the branch's probe needs besides its number, and gives its name and descriptor
     */
    private void mutate(int index, Supplier<String> question, Runnable wrong, Runnable right) {
        Integer number = index == NONE ? null : enclosing.branchOf(index);
        if (number != null) {
            String[] probe = question.get().split("(?=\\()");
            super.visitLdcInsn(number);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, FlowProbeInserter.PROBES, probe[0], probe[1], false);
            ((BranchWriter) mv).choose(wrong, right);
            return;
        }
        if (needsProbe(index)) {
            callProbe("reach", "(Ljava/lang/String;I)V", index);
        }
        (index != NONE && enclosing.isPlanted(index) ? wrong : right).run();
    }

    /** A boundary matters only when both sides are equal. */
    private String askIfEqual(int jump) {
        if (jump >= Opcodes.IF_ICMPEQ) {
            super.visitInsn(Opcodes.DUP2);
        } else {
            super.visitInsn(Opcodes.DUP);
            super.visitInsn(Opcodes.ICONST_0);
        }
        return "isOnIfEqual(III)Z";
    }

    /** A result matters only when the method would have given another. */
    private String askUnlessReturning(BlankResult blank) {
        if (result.getOpcode(Opcodes.IRETURN) != Opcodes.IRETURN) {
            return "isOn(I)Z";
        }
        super.visitInsn(Opcodes.DUP);
        blank.code().get(0).accept(mv);
        return "isOnUnlessEqual(III)Z";
    }

    private boolean needsProbe(int index) {
        return index != NONE && enclosing.needsProbe(index);
    }

    /** Numbers a mutant here. The copies of an instruction share theirs. */
    private int add(MutationOperator operator, String change) {
        MutationSite here = site;
        if (here == null) {
            return number(operator, change);
        }
        return !here.operators.contains(operator)
                ? NONE
                : ofSites.computeIfAbsent(List.of(here.origin, operator, change), key -> {
                    int index = number(operator, change);
                    enclosing.addCandidate(index, here.lines);
                    return index;
                });
    }

    private int number(MutationOperator operator, String change) {
        return enclosing.add(signature, operator, ordinals.merge(operator, 1, Integer::sum), change, place);
    }

    private static String uses(Object after, Object before) {
        return "uses " + after + " instead of " + before;
    }

    private void callProbe(String probe, String descriptor, int index) {
        super.visitLdcInsn(enclosing.className());
        super.visitLdcInsn(index);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, FlowProbeInserter.PROBES, probe, descriptor, false);
    }

    private void pop(Type type) {
        super.visitInsn(type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
    }
}
