package dev.assay.internal.coverage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The subject's methods and their lines, each with the number of its probe. It leaves out what a compiler adds. */
public final class LineTable {
    /** Stands for the start of a method, in place of a line. */
    public static final int ENTRY = -1;

    private static final Set<String> OF_EVERY_ENUM = Set.of("values", "valueOf");
    private static final Set<String> OF_EVERY_RECORD = Set.of("toString", "hashCode", "equals");

    public record Place(ProbedMethod method, int line) {}

    /** One method, which keeps the numbers of its probes however often its class is rewritten. */
    public final class ProbedMethod {
        private final String className;
        private final String name;
        private final String descriptor;
        private final Map<Integer, Integer> probes = new ConcurrentHashMap<>();
        private final Set<String> texts = ConcurrentHashMap.newKeySet();

        private ProbedMethod(String className, String name, String descriptor) {
            this.className = className;
            this.name = name;
            this.descriptor = descriptor;
        }

        public String className() {
            return className;
        }

        /** The top-level class, whose source file it is in. */
        public String outerClass() {
            int nested = className.indexOf('$', className.lastIndexOf('.') + 2);
            return nested < 0 ? className : className.substring(0, nested);
        }

        public String name() {
            return name;
        }

        int probeAt(int line) {
            return probes.computeIfAbsent(line, key -> add(new Place(this, line)));
        }

        void mentions(String text) {
            texts.add(text);
        }

        public Set<String> texts() {
            return texts;
        }

        /** Such as {@code Codec$Reader.read(String, int)}. */
        String signature() {
            String owner = unqualified(className);
            return Stream.of(Type.getArgumentTypes(descriptor))
                    .map(type -> unqualified(type.getClassName()))
                    .collect(Collectors.joining(
                            ", ", (name.equals("<init>") ? "new " + owner : owner + "." + name) + "(", ")"));
        }
    }

    private final Map<String, Map<String, ProbedMethod>> classes = new ConcurrentHashMap<>();
    private final List<Place> places = new ArrayList<>();

    private static String unqualified(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    /** Lists a class that may never have been loaded. */
    public void addUnloaded(String className, byte[] bytes) {
        if (!classes.containsKey(className)) {
            withProbes(className, bytes);
        }
    }

    /** By the numbers of their probes. */
    public synchronized List<Place> places() {
        return List.copyOf(places);
    }

    /** Nothing for a probe that an earlier check left in a method which is still running. */
    public synchronized Optional<Place> place(int probe) {
        return probe < places.size() ? Optional.of(places.get(probe)) : Optional.empty();
    }

    /** Lists a class, and gives it with probes. One that cannot be rewritten is left as it is. */
    public byte[] withProbes(String className, byte[] original) {
        try {
            ClassReader reader = new ClassReader(original);
            ClassWriter writer = new ClassWriter(reader, 0);
            reader.accept(new Lister(writer, className), 0);
            return writer.toByteArray();
        } catch (IllegalArgumentException | IndexOutOfBoundsException tooNewOrTooLarge) {
            return original;
        }
    }

    private synchronized int add(Place place) {
        LineProbes.reserve(places.size());
        places.add(place);
        return places.size() - 1;
    }

    private final class Lister extends ClassVisitor {
        private final String className;
        private final Map<String, ProbedMethod> methods;
        private int classAccess;
        private boolean hasFrames;
        private boolean generated;

        Lister(ClassVisitor next, String className) {
            super(Opcodes.ASM9, next);
            this.className = className;
            this.methods = classes.computeIfAbsent(className, key -> new ConcurrentHashMap<>());
        }

        @Override
        public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
            classAccess = access;
            hasFrames = (version & 0xffff) >= Opcodes.V1_6;
            generated = (access & Opcodes.ACC_SYNTHETIC) != 0;
            super.visit(version, access, name, signature, parent, interfaces);
        }

        @Override
        public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            generated |= LineProbeInserter.marksAsGenerated(descriptor);
            return super.visitAnnotation(descriptor, visible);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
            if (generated || isTheCompilers(access, name)) {
                return next;
            }
            ProbedMethod method = methods.computeIfAbsent(
                    name.concat(descriptor), key -> new ProbedMethod(className, name, descriptor));
            return new LineProbeInserter(next, method, hasFrames);
        }

        private boolean isTheCompilers(int access, String name) {
            return ((access & Opcodes.ACC_SYNTHETIC) != 0 && !name.contains("lambda$"))
                    || ((classAccess & Opcodes.ACC_ENUM) != 0 && OF_EVERY_ENUM.contains(name))
                    || ((classAccess & Opcodes.ACC_RECORD) != 0
                            && (access & Opcodes.ACC_FINAL) != 0
                            && OF_EVERY_RECORD.contains(name));
        }
    }
}
