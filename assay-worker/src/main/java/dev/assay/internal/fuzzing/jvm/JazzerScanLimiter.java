package dev.assay.internal.fuzzing.jvm;

import com.code_intelligence.jazzer.third_party.io.github.classgraph.ClassGraph;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.mutation.MethodRewriter;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Jazzer spends seconds at each start reading every class in the JDK, to find the subtypes of those that it hooks. It
 * has no option to read less, so its one call to scan is redirected here, past the packages that no subject names.
 */
public final class JazzerScanLimiter implements ClassFileTransformer {
    private static final String CALLER = "com/code_intelligence/jazzer/instrumentor/Hooks$Companion";
    private static final List<String> UNHOOKED =
            List.of("sun", "com.sun", "jdk", "java.awt", "javax.swing", "javax.sound", "javax.print", "javax.imageio");

    public static ClassGraph narrow(ClassGraph scan) {
        Stream<String> tooling =
                SubjectClasses.TOOLING.stream().map(prefix -> prefix.substring(0, prefix.length() - 1));
        return scan.rejectPackages(Stream.concat(UNHOOKED.stream(), tooling).toArray(String[]::new))
                .rejectJars("jazzer.jar")
                .rejectModules("jdk.*", "java.desktop");
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (!CALLER.equals(name)) {
            return null;
        }
        return MethodRewriter.rewrite(bytes, (next, access, method, type) -> new BeforeScan(next));
    }

    private static final class BeforeScan extends MethodVisitor {
        BeforeScan(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String method, String type, boolean onInterface) {
            if (method.equals("scan")) {
                String limiter = Type.getInternalName(JazzerScanLimiter.class);
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC, limiter, "narrow", "(L" + owner + ";)L" + owner + ";", false);
            }
            super.visitMethodInsn(opcode, owner, method, type, onInterface);
        }
    }
}
