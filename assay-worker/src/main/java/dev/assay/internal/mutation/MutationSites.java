package dev.assay.internal.mutation;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** Decides what may be done to each instruction of a class, leaving out what nobody tests on purpose. */
final class MutationSites {
    private MutationSites() {}

    /** Puts a {@link MutationSite} before each instruction, and one for the whole before each method. */
    static void mark(ClassNode type, Set<MutationOperator> operators) {
        List<MethodCode> methods = type.methods.stream()
                .filter(method -> method.instructions.size() > 0)
                .map(method -> new MethodCode(type.name, method))
                .toList();
        LoggingCode logging = new LoggingCode(type.name, methods);
        KotlinArtefacts kotlin = new KotlinArtefacts(type);
        for (MethodCode code : methods) {
            BitSet skipped = CompilerArtefacts.in(code);
            skipped.or(logging.in(code));
            skipped.or(kotlin.in(code));
            if (CompilerArtefacts.isImplicit(type, code)
                    || kotlin.isInline(code)
                    || isGenerated(type.visibleAnnotations, type.invisibleAnnotations)
                    || isGenerated(code.method().visibleAnnotations, code.method().invisibleAnnotations)) {
                skipped.set(0, code.size());
            }
            markInstructions(code, skipped, operators);
            markWhole(code, skipped, operators);
        }
    }

    /** For a control, which may go anywhere but in what Kotlin's compiler or JaCoCo has added. */
    static void markForControl(ClassNode type) {
        Set<MutationOperator> all = EnumSet.allOf(MutationOperator.class);
        KotlinArtefacts kotlin = new KotlinArtefacts(type);
        for (MethodNode method : type.methods) {
            MethodCode code = new MethodCode(type.name, method);
            BitSet skipped = kotlin.in(code);
            skipped.or(JacocoArtefacts.in(code));
            for (int at = 0; at < code.size(); at++) {
                method.instructions.insertBefore(
                        code.get(at),
                        new MutationSite(code.get(at), skipped.get(at) ? Set.of() : all, List.of(), List.of()));
            }
            // The last site decides whether the method may swallow an exception.
            if (code.size() > 0) {
                boolean hasOwnCode = skipped.nextClearBit(0) < code.size();
                method.instructions.add(new MutationSite(code, hasOwnCode ? all : Set.of(), List.of(), List.of()));
            }
        }
    }

    private static void markInstructions(MethodCode code, BitSet skipped, Set<MutationOperator> operators) {
        int[] firstCopies = CompilerArtefacts.firstCopies(code);
        for (int at = 0; at < code.size(); at++) {
            // Dropping a call from a chain, or from a concatenation that the compiler made, drops no statement.
            // Without a check for null, which the compiler adds too, the same exception mostly comes a little later.
            boolean usesResult = code.get(at) instanceof MethodInsnNode call
                    && !call.desc.endsWith(")V")
                    && (!Set.of(Opcodes.POP, Opcodes.POP2).contains(code.opcode(at + 1))
                            || call.name.matches("requireNonNull|checkNotNull|getClass"));
            code.method()
                    .instructions
                    .insertBefore(
                            code.get(at),
                            new MutationSite(
                                    code.get(firstCopies[at]),
                                    skipped.get(at) || usesResult ? Set.of() : operators,
                                    otherResults(code, at),
                                    List.of(code.line(at))));
        }
    }

    private static void markWhole(MethodCode code, BitSet skipped, Set<MutationOperator> operators) {
        MethodNode method = code.method();
        BlankResult blank = BlankResult.of(Type.getReturnType(method.desc)).get(0);
        int[] working = IntStream.range(0, code.size())
                .filter(at -> !skipped.get(at) && code.opcode(at) != Opcodes.RETURN && code.opcode(at) != Opcodes.GOTO)
                .toArray();
        boolean isBlank = working.length == 0
                || (code.statementStart(code.size() - 1) <= working[0]
                        && code.producer(code.size() - 1)
                                .filter(blank::isGivenBy)
                                .isPresent());
        if (!isBlank
                && !method.name.startsWith("<")
                && !method.name.contains("lambda$")
                && operators.contains(MutationOperator.EMPTY)) {
            method.instructions.insert(new MutationSite(
                    method,
                    Set.of(MutationOperator.EMPTY),
                    List.of(blank),
                    IntStream.of(working)
                            .map(code::line)
                            .distinct()
                            .sorted()
                            .boxed()
                            .toList()));
        }
    }

    private static List<BlankResult> otherResults(MethodCode code, int at) {
        if (code.opcode(at) < Opcodes.IRETURN || code.opcode(at) > Opcodes.ARETURN) {
            return List.of();
        }
        return BlankResult.of(Type.getReturnType(code.method().desc)).stream()
                .filter(blank -> code.producer(at).filter(blank::isGivenBy).isEmpty())
                .toList();
    }

    private static boolean isGenerated(
            @Nullable List<AnnotationNode> visible, @Nullable List<AnnotationNode> invisible) {
        return Stream.concat(Stream.ofNullable(visible), Stream.ofNullable(invisible))
                .flatMap(List::stream)
                .anyMatch(annotation -> annotation.desc.matches(".*[/$L]\\w*Generated\\w*;"));
    }
}
