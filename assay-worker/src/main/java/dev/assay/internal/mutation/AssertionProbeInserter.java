package dev.assay.internal.mutation;

import dev.assay.internal.classpath.SubjectClasses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes a test's class tell {@link Probes} which of its assertions run. A call such as {@code assertEquals} runs when
 * it is made. A {@code fail()} or a {@code new AssertionError} is never reached by a passing test, so it counts as run
 * when the condition or the {@code try} that leads to it does.
 */
final class AssertionProbeInserter extends ClassVisitor {
    /** A rewritten class, and the places of its assertions. */
    @SuppressWarnings("ArrayRecordComponent") // It is only passed along.
    record Instrumented(byte[] bytes, List<String> assertions) {}

    private static final int NONE = -1;

    /** A step is a call or a branch, numbered through the class. */
    private final Map<Integer, List<String>> assertionsByStep;

    private String className = "";
    private int steps;

    private AssertionProbeInserter(ClassVisitor next, Map<Integer, List<String>> assertionsByStep) {
        super(Opcodes.ASM9, next);
        this.assertionsByStep = assertionsByStep;
    }

    /** A class that cannot be rewritten is left as it is. */
    static Instrumented rewrite(byte[] original) {
        Map<Integer, List<String>> found = new HashMap<>();
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        try {
            // A probe may stand before its assertion, so a first pass finds them all.
            ClassReader reader = new ClassReader(original);
            reader.accept(new AssertionProbeInserter(new ClassWriter(0), found), 0);
            reader.accept(new AssertionProbeInserter(writer, found), 0);
            return new Instrumented(
                    writer.toByteArray(),
                    found.values().stream().flatMap(List::stream).toList());
        } catch (IllegalArgumentException | IndexOutOfBoundsException tooNewOrTooLarge) {
            return new Instrumented(original, List.of());
        }
    }

    static String place(String className, int line) {
        return className + ":" + line;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name.replace('/', '.');
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        // A mutant can make a loop of the test's endless too.
        return new Steps(new FlowProbeInserter(super.visitMethod(access, name, descriptor, signature, thrown), null));
    }

    private final class Steps extends MethodVisitor {
        private final Map<Label, Integer> guardsOfTargets = new HashMap<>();
        private final Map<Label, List<Label>> handlersOfTries = new HashMap<>();

        /** The step that decides whether the code at hand runs. */
        private int guard = NONE;

        private int guardLine = NONE;
        private boolean inAssertStatement;
        private int line;

        Steps(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            super.visitLineNumber(number, start);
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
            handlersOfTries.computeIfAbsent(start, key -> new ArrayList<>()).add(handler);
            super.visitTryCatchBlock(start, end, handler, type);
        }

        @Override
        public void visitLabel(Label label) {
            if (!inAssertStatement) {
                guard = handlersOfTries.containsKey(label) ? steps : guardsOfTargets.getOrDefault(label, guard);
                handlersOfTries.getOrDefault(label, List.of()).forEach(this::leadsTo);
            }
            super.visitLabel(label);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (opcode == Opcodes.GETSTATIC && name.equals("$assertionsDisabled")) {
                guard = steps;
                inAssertStatement = true;
            }
            super.visitFieldInsn(opcode, owner, name, descriptor);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (opcode != Opcodes.GOTO) {
                branch(target);
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
            branch(otherwise, labels);
            super.visitTableSwitchInsn(min, max, otherwise, labels);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
            branch(otherwise, labels);
            super.visitLookupSwitchInsn(otherwise, keys, labels);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean makesError = name.equals("<init>") && owner.contains("Assertion") && owner.endsWith("Error");
            String called = owner.replace('/', '.');
            boolean ofTool = SubjectClasses.isTooling(called)
                    && !SubjectClasses.isKotlinRuntime(called)
                    && !called.startsWith("dev.assay.");
            if (makesError || (ofTool && (name.startsWith("fail") || name.equals("shouldHaveThrown")))) {
                addAssertion(guard);
                inAssertStatement = false;
            } else if (ofTool || name.startsWith("assert")) {
                addAssertion(steps);
            }
            step();
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        }

        /** The branches of one line make one condition, which runs when the first of them does. */
        private void branch(Label target, Label... others) {
            if (line != guardLine && !inAssertStatement) {
                guard = steps;
                guardLine = line;
            }
            leadsTo(target);
            Arrays.stream(others).forEach(this::leadsTo);
            step();
        }

        private void leadsTo(Label target) {
            guardsOfTargets.putIfAbsent(target, guard);
        }

        private void addAssertion(int step) {
            if (step != NONE) {
                assertionsByStep.computeIfAbsent(step, key -> new ArrayList<>()).add(place(className, line));
            }
        }

        private void step() {
            for (String place : new TreeSet<>(assertionsByStep.getOrDefault(steps++, List.of()))) {
                super.visitLdcInsn(place);
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC, FlowProbeInserter.PROBES, "asserting", "(Ljava/lang/String;)V", false);
            }
        }
    }
}
