package dev.assay.internal.fuzzing.jvm;

import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.fuzzing.search.BranchProbeInserter;
import dev.assay.internal.mutation.FlowProbeInserter;
import dev.assay.internal.mutation.MethodRewriter;
import dev.assay.internal.mutation.Probes;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts probes into the subject and the target as they load, and intercepts their exits. */
final class FuzzInstrumenter implements ClassFileTransformer {
    private static final String INTERCEPTOR = Type.getInternalName(ExitInterceptor.class);

    /** It cannot rewrite itself. */
    private static final String ASM = Opcodes.class.getPackageName().replace('.', '/');

    private final SubjectClasses subject;
    private final FuzzMessages.Task task;
    private final Set<String> subjectClasses = ConcurrentHashMap.newKeySet();
    private final Set<String> ignoringInput = ConcurrentHashMap.newKeySet();
    private final AtomicLong loads = new AtomicLong();

    private FuzzInstrumenter(SubjectClasses subject, FuzzMessages.Task task) {
        this.subject = subject;
        this.task = task;
    }

    static FuzzInstrumenter install(Instrumentation instrumentation, SubjectClasses subject, FuzzMessages.Task task)
            throws UnmodifiableClassException {
        FuzzInstrumenter instrumenter = new FuzzInstrumenter(subject, task);
        // Load what the transformer uses now, since it must not be asked about those while it runs.
        instrumenter.isSubject(FuzzInstrumenter.class.getName(), FuzzInstrumenter.class.getProtectionDomain());
        Probes.turn();
        instrumentation.addTransformer(instrumenter, true);
        if (!subject.named().isEmpty()) {
            for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
                if (instrumentation.isModifiableClass(loaded)
                        && instrumenter.isSubject(loaded.getName(), loaded.getProtectionDomain())) {
                    instrumentation.retransformClasses(loaded);
                }
            }
        }
        return instrumenter;
    }

    boolean isSubject(String className) {
        return subjectClasses.contains(className);
    }

    /** Whether the method has parameters, and never reads any. */
    boolean ignoresInput(StackTraceElement frame) {
        return ignoringInput.contains(CrashClassifier.method(frame));
    }

    /** Changes whenever a class is loaded, which takes time that is not the input's doing. */
    long loads() {
        return loads.get();
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        loads.incrementAndGet();
        if (internalName == null || loader != ClassLoader.getSystemClassLoader() || internalName.startsWith(ASM)) {
            return null;
        }
        String name = internalName.replace('/', '.');
        boolean isSubject = isSubject(name, domain);
        // What the test's helpers compare guides the search too.
        boolean isHelper = task == FuzzMessages.Task.SEARCH
                && subject.named().isEmpty()
                && !SubjectClasses.isTooling(name)
                && ClassPath.sourceOf(domain)
                        .filter(subject.testOutput()::contains)
                        .isPresent();
        if (!isSubject && !isHelper && !subject.isInEntry(name)) {
            return null;
        }
        if (isSubject) {
            subjectClasses.add(name);
        }
        byte[] probed = MethodRewriter.rewrite(bytes, (next, access, method, type) -> {
            boolean atEntry = isSubject && task == FuzzMessages.Task.REPLAY && !method.equals("<clinit>");
            MethodVisitor probes = new FlowProbeInserter(next, atEntry ? name + "." + method : null);
            return new MethodScanner(probes, name + "." + method, inputSlots(access, method, type));
        });
        return task == FuzzMessages.Task.SEARCH ? BranchProbeInserter.withProbes(name, probed) : probed;
    }

    private boolean isSubject(String name, @Nullable ProtectionDomain domain) {
        return ClassPath.sourceOf(domain)
                .flatMap(source -> subject.rankOf(name, source))
                .isPresent();
    }

    /** The local variables of the parameters. Of a lambda's, all but the last may be values that it has captured. */
    private static BitSet inputSlots(int access, String method, String type) {
        int first = Modifier.isStatic(access) ? 0 : 1;
        // The size counts a receiver, whether or not there is one.
        int end = first + (Type.getArgumentsAndReturnSizes(type) >> 2) - 1;
        BitSet slots = new BitSet();
        slots.set(method.contains("lambda$") ? Math.max(first, end - 1) : first, end);
        return slots;
    }

    /** Diverts calls to {@link System#exit}, and notes an input that is never read. */
    private final class MethodScanner extends MethodVisitor {
        private final String method;
        private final BitSet inputSlots;
        private int reads;
        private boolean hasJustRead;

        MethodScanner(MethodVisitor next, String method, BitSet inputSlots) {
            super(Opcodes.ASM9, next);
            this.method = method;
            this.inputSlots = inputSlots;
        }

        @Override
        public void visitVarInsn(int opcode, int slot) {
            hasJustRead = inputSlots.get(slot);
            reads += hasJustRead ? 1 : 0;
            super.visitVarInsn(opcode, slot);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            if (reads == 0 && !inputSlots.isEmpty()) {
                ignoringInput.add(method);
            }
            super.visitMaxs(stack, locals);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String method, String type, boolean onInterface) {
            // Kotlin's compiler checks each parameter for null.
            reads -= hasJustRead && owner.equals("kotlin/jvm/internal/Intrinsics") && method.contains("Parameter")
                    ? 1
                    : 0;
            boolean exits = owner.equals("java/lang/System") && method.equals("exit");
            super.visitMethodInsn(opcode, exits ? INTERCEPTOR : owner, method, type, onInterface);
        }
    }
}
