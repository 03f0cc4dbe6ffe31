package dev.assay.internal.coverage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes a method call {@link LineProbes} as it starts, on each line, and where it catches an exception or lets one out.
 * What it adds among the instructions has no branch, so the stack map frames stay true.
 */
final class LineProbeInserter extends MethodVisitor {
    private static final String PROBES = Type.getInternalName(LineProbes.class);
    private static final String THROWABLE = "java/lang/Throwable";

    private final LineTable.ProbedMethod method;
    private final boolean hasFrames;
    private final Label body = new Label();
    private final Set<Label> handlers = new HashSet<>();

    // A probe waits for the next instruction, since a frame may come first.
    private final List<Integer> pendingLines = new ArrayList<>();
    private boolean pendingCatch;
    private boolean generated;

    LineProbeInserter(MethodVisitor next, LineTable.ProbedMethod method, boolean hasFrames) {
        super(Opcodes.ASM9, next);
        this.method = method;
        this.hasFrames = hasFrames;
    }

    /** Lombok and its like mark what they write, and coverage tools leave that out. */
    static boolean marksAsGenerated(String annotation) {
        return annotation.substring(annotation.lastIndexOf('/') + 1).contains("Generated");
    }

    @Override
    public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
        generated |= marksAsGenerated(descriptor);
        return noting(super.visitAnnotation(descriptor, visible));
    }

    @Override
    public AnnotationVisitor visitParameterAnnotation(int parameter, String descriptor, boolean visible) {
        return noting(super.visitParameterAnnotation(parameter, descriptor, visible));
    }

    @Override
    public void visitCode() {
        super.visitCode();
        hit(LineTable.ENTRY);
        super.visitLabel(body);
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
        pendingCatch |= handlers.contains(label);
        super.visitLabel(label);
    }

    @Override
    public void visitLineNumber(int line, Label start) {
        pendingLines.add(line);
        super.visitLineNumber(line, start);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
        // No one handler may cover a constructor both before and after its object exists.
        if (!method.name().equals("<init>")) {
            Label handler = new Label();
            super.visitTryCatchBlock(body, handler, handler, THROWABLE);
            super.visitLabel(handler);
            if (hasFrames) {
                super.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {THROWABLE});
            }
            passException("escapes");
            super.visitInsn(Opcodes.ATHROW);
        }
        super.visitMaxs(stack + 2, locals);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        // A frame names an object that is not yet made by the label of its NEW, so nothing may come between the two.
        if (opcode != Opcodes.NEW || pendingCatch) {
            probe();
        }
        super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitInsn(int opcode) {
        probe();
        super.visitInsn(opcode);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        probe();
        super.visitIntInsn(opcode, operand);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
        probe();
        super.visitVarInsn(opcode, variable);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        probe();
        super.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        probe();
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        probe();
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        probe();
        super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitLdcInsn(Object value) {
        probe();
        if (value instanceof String text) {
            method.mentions(text);
        }
        super.visitLdcInsn(value);
    }

    @Override
    public void visitIincInsn(int variable, int increment) {
        probe();
        super.visitIincInsn(variable, increment);
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
        probe();
        super.visitTableSwitchInsn(min, max, otherwise, labels);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
        probe();
        super.visitLookupSwitchInsn(otherwise, keys, labels);
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        probe();
        super.visitMultiANewArrayInsn(descriptor, dimensions);
    }

    /** A framework takes the names of a request's parts from annotations. */
    private AnnotationVisitor noting(AnnotationVisitor next) {
        return new AnnotationVisitor(Opcodes.ASM9, next) {
            @Override
            public void visit(String name, Object value) {
                if (value instanceof String text) {
                    method.mentions(text);
                }
                super.visit(name, value);
            }
        };
    }

    private void probe() {
        if (pendingCatch) {
            passException("caught");
        }
        pendingLines.forEach(this::hit);
        pendingLines.clear();
        pendingCatch = false;
    }

    private void hit(int line) {
        if (!generated) {
            super.visitLdcInsn(method.probeAt(line));
            super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "hit", "(I)V", false);
        }
    }

    private void passException(String probe) {
        super.visitInsn(Opcodes.DUP);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, probe, "(L" + THROWABLE + ";)V", false);
    }
}
