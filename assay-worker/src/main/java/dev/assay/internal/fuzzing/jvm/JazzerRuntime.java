package dev.assay.internal.fuzzing.jvm;

import com.code_intelligence.jazzer.agent.AgentInstaller;
import com.code_intelligence.jazzer.driver.Opt;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.fuzzing.search.BranchProbes;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;

/** All that Assay knows of Jazzer's insides: its findings and its detectors. It holds for the one version that Assay carries. */
final class JazzerRuntime {
    private static final String PACKAGE = "com.code_intelligence.jazzer.";
    private static final String INTERNAL = PACKAGE + "runtime.JazzerInternal";
    private static final String API = PACKAGE + "api.Jazzer";
    /** Through these fields of its API, a detector says what text would set it off. */
    private static final Set<String> HINTS = Set.of("TRACE_STRCMP", "TRACE_STRSTR", "TRACE_MEMCMP");

    /** Loaded late, since Jazzer's agent first has to put its runtime on the boot class path. */
    private static final class Reported {
        static final VarHandle FINDING = find();

        private static VarHandle find() {
            try {
                return MethodHandles.lookup()
                        .unreflectVarHandle(Class.forName(INTERNAL).getField("lastFinding"));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Jazzer's runtime has changed", e);
            }
        }
    }

    private JazzerRuntime() {}

    /** Makes Jazzer hook its detectors into the classes that load from now on. */
    static void installDetectors(Instrumentation instrumentation, SubjectClasses subject)
            throws ReflectiveOperationException {
        // With this in hand, Jazzer need not start a second JVM to attach to this one.
        Class.forName(PACKAGE + "third_party.net.bytebuddy.agent.Installer")
                .getMethod("premain", String.class, Instrumentation.class)
                .invoke(null, "", instrumentation);
        // Assay's own probes record the coverage.
        Opt.instrumentationExcludes.setIfDefault(List.of("**"));
        boolean named = !subject.named().isEmpty();
        Stream<String> prefixes = named
                ? Stream.concat(subject.named().stream(), Stream.of(subject.entry()))
                : SubjectClasses.TOOLING.stream();
        (named ? Opt.customHookIncludes : Opt.customHookExcludes)
                .setIfDefault(prefixes.map(prefix -> prefix + "**").toList());
        List<ClassFileTransformer> changes = List.of(new JazzerScanLimiter(), new HintFieldOpener());
        changes.forEach(instrumentation::addTransformer);
        AgentInstaller.install(true);
        redirectHints();
        changes.forEach(instrumentation::removeTransformer);
    }

    /** Runs the callbacks that wait for the target, which is what switches the detectors on. */
    static void targetIsReady(String targetClass) throws ReflectiveOperationException {
        Class.forName(INTERNAL).getMethod("onFuzzTargetReady", String.class).invoke(null, targetClass);
    }

    /** What a detector or the target has given to {@code reportFindingFromHook} since the last call, or null. */
    static @Nullable Throwable takeFinding() {
        boolean none = (Throwable) Reported.FINDING.get() == null;
        return none ? null : (Throwable) Reported.FINDING.getAndSet((Throwable) null);
    }

    /** They would go to libFuzzer, which is not running. */
    private static void redirectHints() throws ReflectiveOperationException {
        MethodHandle compared = MethodHandles.lookup()
                .findStatic(
                        BranchProbes.class, "compared", MethodType.methodType(void.class, Object.class, Object.class));
        for (String name : HINTS) {
            Field field = Class.forName(API).getField(name);
            MethodType type = ((MethodHandle) field.get(null)).type();
            List<Class<?>> ids = type.dropParameterTypes(0, 2).parameterList();
            field.set(null, MethodHandles.dropArguments(compared, 2, ids).asType(type));
        }
    }

    /** Makes the fields for hints public, and no longer final. */
    private static final class HintFieldOpener implements ClassFileTransformer {
        @Override
        public byte @Nullable [] transform(
                @Nullable ClassLoader loader,
                @Nullable String name,
                @Nullable Class<?> redefined,
                @Nullable ProtectionDomain domain,
                byte[] bytes) {
            if (!API.replace('.', '/').equals(name)) {
                return null;
            }
            ClassWriter writer = new ClassWriter(0);
            ClassVisitor opener = new ClassVisitor(Opcodes.ASM9, writer) {
                @Override
                public FieldVisitor visitField(int access, String field, String type, String generic, Object value) {
                    int open = HINTS.contains(field) ? Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC : access;
                    return super.visitField(open, field, type, generic, value);
                }
            };
            new ClassReader(bytes).accept(opener, 0);
            return writer.toByteArray();
        }
    }
}
