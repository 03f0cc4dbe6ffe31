package dev.assay.internal.mutation;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Finds the code of a class that only logs: statements, the conditions around them, and whole methods and lambdas. */
final class LoggingCode {
    private static final List<String> LIBRARIES = List.of(
            "java/util/logging/Logger",
            "java/lang/System$Logger",
            "org/slf4j/",
            "org/apache/logging/log4j/",
            "org/apache/log4j/",
            "org/apache/commons/logging/",
            "org/jboss/logging/",
            "com/google/common/flogger/",
            "org/tinylog/",
            "io/quarkus/logging/");

    /** The names of calls that do real work, even if their result is only logged. */
    private static final Pattern WORK = Pattern.compile(
            "(add|put|offer|poll|pop|take|remove|delete|insert|update|save|send"
                    + "|publish|submit|execute|create|mkdirs?|rename|cancel|increment|decrement|compareAnd|getAnd|try)([A-Z].*)?");

    private final String owner;
    private final List<String> libraries;
    /** By name and descriptor. */
    private final Set<String> loggingMethods = new HashSet<>();

    LoggingCode(String owner, List<MethodCode> methods) {
        this.owner = owner;
        this.libraries =
                LIBRARIES.stream().filter(library -> !owner.startsWith(library)).toList();
        for (MethodCode code : methods) {
            BitSet logging = in(code);
            if (code.method().desc.endsWith(")V") && !logging.isEmpty() && logging.nextClearBit(0) >= code.size() - 1) {
                loggingMethods.add(code.method().name + code.method().desc);
            }
            logging.stream()
                    .mapToObj(code::get)
                    .filter(InvokeDynamicInsnNode.class::isInstance)
                    .flatMap(call -> Stream.of(((InvokeDynamicInsnNode) call).bsmArgs))
                    .forEach(argument -> {
                        if (argument instanceof Handle lambda
                                && lambda.getName().startsWith("lambda$")) {
                            loggingMethods.add(lambda.getName() + lambda.getDesc());
                        }
                    });
        }
    }

    /** The positions of such code. */
    BitSet in(MethodCode code) {
        BitSet found = new BitSet();
        if (loggingMethods.contains(code.method().name + code.method().desc)) {
            found.set(0, code.size());
            return found;
        }
        // Backwards, so that a block is known before the condition that leads to it.
        for (int at = code.size() - 1; at >= 0; at--) {
            if (code.get(at) instanceof MethodInsnNode call && logs(call)) {
                found.set(code.statementStart(at), code.statementEnd(at));
                if (call.name.matches("is\\w*Enabled|isLoggable") && code.opcode(at + 1) == Opcodes.IFEQ) {
                    found.set(at, Math.max(at, target(code, at + 1)));
                }
            } else if (code.get(at) instanceof JumpInsnNode && code.opcode(at) != Opcodes.GOTO) {
                int end = endOfLoggingBranches(code, at, found);
                if (end > at + 1) {
                    found.set(code.statementStart(at), end);
                }
            }
        }
        IntStream.range(0, code.size())
                .filter(at -> worksForItsResult(code, at))
                .forEach(found::clear);
        return found;
    }

    private boolean logs(MethodInsnNode call) {
        return libraries.stream().anyMatch(call.owner::startsWith)
                || (call.name.equals("printStackTrace") && call.desc.equals("()V"))
                || (call.owner.equals(owner) && loggingMethods.contains(call.name + call.desc));
    }

    /** As in {@code if (!queue.offer(job)) log.warn(...)}. The call gets no mutant, but its method is then emptied. */
    private boolean worksForItsResult(MethodCode code, int at) {
        return code.get(at) instanceof MethodInsnNode call
                && code.statementEnd(at) > at + 1
                && code.opcode(at + 1) != Opcodes.POP
                && !logs(call)
                && !call.owner.matches("(java/(lang|math|time)|kotlin)/.*")
                && WORK.matcher(call.name).matches();
    }

    /** Where the branches of a condition meet again, if both only log. Otherwise its own position. */
    private static int endOfLoggingBranches(MethodCode code, int jump, BitSet found) {
        int other = target(code, jump);
        int working = found.nextClearBit(jump + 1);
        if (other > jump && working >= other) {
            return other;
        }
        boolean hasElse = other > jump + 2 && working == other - 1 && code.opcode(working) == Opcodes.GOTO;
        return hasElse && target(code, working) > other && found.nextClearBit(other) >= target(code, working)
                ? target(code, working)
                : jump;
    }

    private static int target(MethodCode code, int jump) {
        return code.position(((JumpInsnNode) code.get(jump)).label);
    }
}
