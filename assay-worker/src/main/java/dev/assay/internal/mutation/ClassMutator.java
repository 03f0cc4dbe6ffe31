package dev.assay.internal.mutation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** One pass over a class. It lists every possible mutant, and adds probes or plants one as it is told. */
final class ClassMutator extends ClassVisitor {
    /** A rewritten class. Its probes give an index into the list. */
    @SuppressWarnings("ArrayRecordComponent") // It is only passed along.
    record Instrumented(byte[] bytes, List<Mutant> mutants) {}

    private final List<Mutant> mutants = new ArrayList<>();
    private final Set<String> finalFields = new HashSet<>();
    private final Map<String, Integer> lambdas = new HashMap<>();
    private final Predicate<MutationOperator> probed;
    private final @Nullable Mutant planted;
    private final @Nullable Map<Mutant, Integer> branches;
    private final List<MutantBranches.Candidate> candidates = new ArrayList<>();
    private String className = "";
    private @Nullable String sourceFile;

    private boolean hasFrames;
    private int frameKind = Opcodes.F_FULL;

    private ClassMutator(
            ClassWriter writer,
            Predicate<MutationOperator> probed,
            @Nullable Mutant planted,
            @Nullable Map<Mutant, Integer> branches) {
        super(Opcodes.ASM9, writer);
        this.branches = branches;
        this.probed = probed;
        this.planted = planted;
    }

    /** With a probe at the place of every mutant. */
    static Instrumented probing(byte[] original) {
        return rewrite(original, operator -> true, null);
    }

    /** With a probe for every mutant that can be turned on later. */
    static Instrumented switching(byte[] original) {
        return rewrite(original, MutationOperator::isSwitchable, null);
    }

    /** With the mutant, if it is one of this class. Otherwise only calls and loops are probed. */
    static Instrumented planting(byte[] original, Mutant mutant) {
        return rewrite(original, operator -> false, mutant);
    }

    /** For a class with {@link MutationSites} in it. Each of these mutants gets a branch with its number. */
    static ClassMutator branching(ClassWriter writer, Map<Mutant, Integer> numbers) {
        return new ClassMutator(writer, operator -> false, null, numbers);
    }

    /** A class that cannot be rewritten is left as it is, and has no mutants. */
    private static Instrumented rewrite(byte[] original, Predicate<MutationOperator> probed, @Nullable Mutant planted) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassMutator mutator = new ClassMutator(writer, probed, planted, null);
        try {
            if (mayHaveArtefacts(original)) {
                ClassNode type = new ClassNode();
                new ClassReader(original).accept(type, ClassReader.EXPAND_FRAMES);
                MutationSites.markForControl(type);
                mutator.frameKind = Opcodes.F_NEW;
                type.accept(mutator);
            } else {
                new ClassReader(original).accept(mutator, 0);
            }
            return new Instrumented(writer.toByteArray(), mutator.mutants);
        } catch (IllegalArgumentException | IndexOutOfBoundsException tooNewOrTooLarge) {
            return new Instrumented(original, List.of());
        }
    }

    /** False for nearly every plain Java class, which then need not be parsed into a tree. */
    private static boolean mayHaveArtefacts(byte[] classFile) {
        String text = new String(classFile, ISO_8859_1);
        return text.contains(KotlinArtefacts.METADATA) || text.contains(JacocoArtefacts.PREFIX);
    }

    String className() {
        return className;
    }

    boolean isBranching() {
        return branches != null;
    }

    boolean hasFrames() {
        return hasFrames;
    }

    /** How to write a whole frame. Expanded frames and compressed ones cannot be mixed. */
    int frameKind() {
        return frameKind;
    }

    boolean needsProbe(int index) {
        return probed.test(mutants.get(index).operator()) || isPlanted(index);
    }

    String place(int line) {
        return sourceFile != null && line > 0 ? sourceFile + ":" + line : className;
    }

    boolean isFinal(String field) {
        return finalFields.contains(field);
    }

    /** Lists a mutant, and gives its index. */
    int add(String method, MutationOperator operator, int ordinal, String change, String place) {
        mutants.add(new Mutant(className, method, operator, ordinal, change, place));
        return mutants.size() - 1;
    }

    void addCandidate(int index, List<Integer> lines) {
        candidates.add(new MutantBranches.Candidate(mutants.get(index), lines));
    }

    List<MutantBranches.Candidate> candidates() {
        return candidates;
    }

    /** The number of the mutant's branch, if it is to have one. */
    @Nullable
    Integer branchOf(int index) {
        return branches == null ? null : branches.get(mutants.get(index));
    }

    boolean isPlanted(int index) {
        return planted != null && mutants.get(index).isSameAs(planted);
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name.replace('/', '.');
        hasFrames = (version & 0xffff) >= Opcodes.V1_6;
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public void visitSource(String source, String debug) {
        sourceFile = source;
        super.visitSource(source, debug);
    }

    @Override
    public FieldVisitor visitField(int access, String name, String type, String signature, Object value) {
        if ((access & Opcodes.ACC_FINAL) != 0) {
            finalFields.add(name);
        }
        return super.visitField(access, name, type, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
        if (name.equals("<clinit>")) {
            return out;
        }
        MethodVisitor probed = new FlowProbeInserter(out, className + "." + name);
        // Kotlin moves the body of an open suspend function to a method with that ending.
        boolean generated =
                (access & Opcodes.ACC_SYNTHETIC) != 0 && !name.contains("lambda$") && !name.endsWith("$suspendImpl");
        boolean ofEnum = name.equals("values") && descriptor.equals("()[L" + className.replace('.', '/') + ";");
        if (generated || ofEnum) {
            return probed;
        }
        MethodVisitor next = branches == null
                ? probed
                : new BranchWriter(probed, className.replace('.', '/'), access, name, descriptor);
        return new MethodMutator(next, this, stableName(name), descriptor);
    }

    /** The compiler numbers lambdas through the whole class. This numbers them within their method. */
    private String stableName(String name) {
        if (!name.contains("lambda$")) {
            return name;
        }
        String stem = name.substring(0, name.lastIndexOf('$') + 1);
        return stem + lambdas.merge(stem, 1, Integer::sum);
    }
}
