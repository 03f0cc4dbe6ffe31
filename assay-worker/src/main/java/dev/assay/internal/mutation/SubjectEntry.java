package dev.assay.internal.mutation;

import dev.assay.internal.classpath.ClassPath;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.worker.WorkerAgent;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds out whether a call runs any of the subject's code, in a worker or in the test's own JVM. It may change loaded
 * classes for a moment, so ask after measuring.
 *
 * <p>Besides the {@link SubjectClasses}, a named class beside the test counts, and so does a target class that works
 * on objects that it holds, or that the user names as the subject. Either may be all the subject that there is.
 */
public final class SubjectEntry {
    public enum Outcome {
        ENTERED,
        NOT_ENTERED,
        /** This JVM takes no agent. */
        UNKNOWN
    }

    /** The call, once. */
    public interface Call<E extends Exception> {
        void run() throws E, InterruptedException;
    }

    private static final int MOST_CALLS = 2_000;
    private static final Duration TIME_TO_SAMPLE = Duration.ofMillis(100);
    private static final Duration TIME_TO_PROBE = Duration.ofSeconds(2);

    private final SubjectClasses subject;
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private volatile boolean entered;

    private SubjectEntry(SubjectClasses subject) {
        this.subject = subject;
    }

    /** Repeats the call on this thread until the subject is entered, on any thread, or for a moment. */
    public static <E extends Exception> Outcome of(SubjectClasses subject, Call<E> call)
            throws E, InterruptedException {
        SubjectEntry entry = new SubjectEntry(subject);
        entry.sampleStack(call);
        if (!entry.entered) {
            Optional<Instrumentation> instrumentation = WorkerAgent.load();
            if (instrumentation.isEmpty()) {
                return Outcome.UNKNOWN;
            }
            entry.probeMethods(call, instrumentation.get());
        }
        return entry.entered ? Outcome.ENTERED : Outcome.NOT_ENTERED;
    }

    /** This settles it for all but the quickest calls, and changes nothing. */
    private <E extends Exception> void sampleStack(Call<E> call) throws E, InterruptedException {
        Thread caller = Thread.currentThread();
        Thread sampler = new Thread(
                () -> {
                    while (!entered && !Thread.currentThread().isInterrupted()) {
                        entered = showsSubject(caller.getStackTrace());
                        LockSupport.parkNanos(100_000);
                    }
                },
                "assay-stack-sampler");
        sampler.start();
        try {
            repeat(call, TIME_TO_SAMPLE);
        } finally {
            sampler.interrupt();
            sampler.join();
        }
    }

    private boolean showsSubject(StackTraceElement[] stack) {
        // The frames below the call are the test's, and may be those of any library.
        return Arrays.stream(stack)
                .takeWhile(frame -> !frame.getClassName().equals(SubjectEntry.class.getName()))
                .anyMatch(frame -> {
                    try {
                        Class<?> type = Class.forName(frame.getClassName(), false, loader);
                        return isUsers(type) && counts(type, frame.getMethodName());
                    } catch (ClassNotFoundException | LinkageError generated) {
                        return false;
                    }
                });
    }

    private <E extends Exception> void probeMethods(Call<E> call, Instrumentation instrumentation)
            throws E, InterruptedException {
        List<Class<?>> classes = Stream.<Class<?>>of(instrumentation.getAllLoadedClasses())
                .filter(type -> instrumentation.isModifiableClass(type) && isUsers(type))
                .toList();
        ClassFileTransformer transformer = new ClassFileTransformer() {
            @Override
            public byte @Nullable [] transform(
                    ClassLoader owner, String name, @Nullable Class<?> type, ProtectionDomain domain, byte[] bytes) {
                return type == null || !isUsers(type) ? null : withProbes(type, bytes);
            }
        };
        instrumentation.addTransformer(transformer, true);
        try {
            LoadedClasses.retransform(classes, instrumentation);
            Probes.listen(new Probes.Listener() {
                @Override
                public void enter(String method) {
                    entered = true;
                }
            });
            repeat(call, TIME_TO_PROBE);
        } finally {
            Probes.listen(null);
            instrumentation.removeTransformer(transformer);
            LoadedClasses.retransform(classes, instrumentation);
        }
    }

    private <E extends Exception> void repeat(Call<E> call, Duration limit) throws E, InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        int calls = 0;
        do {
            call.run();
        } while (!entered && ++calls < MOST_CALLS && System.nanoTime() - end < 0);
    }

    private boolean isUsers(Class<?> type) {
        // A class of some other loader may be unable to see the probes.
        return loader.equals(type.getClassLoader())
                && !SubjectClasses.isTooling(type.getName())
                && ClassPath.sourceOf(type)
                        .filter(subject.classPath()::contains)
                        .isPresent();
    }

    private boolean counts(Class<?> type, String method) {
        String name = type.getName();
        boolean isTheCall = name.equals(subject.entry()) || name.matches(".*\\$\\d+") || method.contains("lambda$");
        return subject.rankOf(name, ClassPath.sourceOf(type).orElseThrow()).isPresent()
                || (subject.named().isEmpty() ? !isTheCall : subject.named().contains(name));
    }

    private byte[] withProbes(Class<?> type, byte[] bytes) {
        boolean isTarget =
                type.getName().equals(subject.entry()) && subject.testOutput().isEmpty();
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
                return new ProbeInserter(next, counts(type, name), isTarget ? Type.getInternalName(type) : "");
            }
        };
        new ClassReader(bytes).accept(visitor, 0);
        return writer.toByteArray();
    }

    private static final class ProbeInserter extends MethodVisitor {
        private final boolean atStart;
        private final String holder;

        /** @param holder a class whose objects, when they are read from its fields, count as the subject */
        ProbeInserter(MethodVisitor next, boolean atStart, String holder) {
            super(Opcodes.ASM9, next);
            this.atStart = atStart;
            this.holder = holder;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (atStart) {
                insertProbe();
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            super.visitFieldInsn(opcode, owner, name, descriptor);
            boolean reads = opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC;
            if (reads && owner.equals(holder) && Type.getType(descriptor).getSort() >= Type.ARRAY) {
                insertProbe();
            }
        }

        private void insertProbe() {
            super.visitLdcInsn("");
            super.visitMethodInsn(
                    Opcodes.INVOKESTATIC, Type.getInternalName(Probes.class), "enter", "(Ljava/lang/String;)V", false);
        }
    }
}
