package compiler;

import compiler.Formula.Constant;
import compiler.Formula.Operation;
import compiler.Formula.Variable;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.zip.CRC32;

/** The binary format: a CRC-32, and then code for a stack machine. */
final class Image {
    private static final int LOAD = 1;
    private static final int PUSH = 2;
    private static final int FIRST_OPERATOR = 3;

    private Image() {}

    static byte[] of(Formula formula) {
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        emit(formula, code);
        return seal(code.toByteArray());
    }

    static byte[] seal(byte[] code) {
        CRC32 checksum = new CRC32();
        checksum.update(code);
        return ByteBuffer.allocate(Integer.BYTES + code.length)
                .putInt((int) checksum.getValue())
                .put(code)
                .array();
    }

    static byte[] unseal(byte[] image) throws Rejected {
        byte[] code = Arrays.copyOfRange(image, Math.min(Integer.BYTES, image.length), image.length);
        if (!Arrays.equals(seal(code), image)) {
            throw new Rejected("the checksum is wrong");
        }
        return code;
    }

    static int run(byte[] code, int x) throws Rejected {
        Deque<Integer> stack = new ArrayDeque<>();
        for (ByteBuffer rest = ByteBuffer.wrap(code); rest.hasRemaining(); ) {
            int opcode = rest.get();
            int operator = opcode - FIRST_OPERATOR;
            if (opcode == LOAD) {
                stack.push(x);
            } else if (opcode == PUSH && rest.remaining() >= Integer.BYTES) {
                stack.push(rest.getInt());
            } else if (operator >= 0 && operator < Operator.values().length && stack.size() >= 2) {
                int right = stack.pop();
                stack.push(Operator.values()[operator].apply(stack.pop(), right));
            } else {
                throw new Rejected("the instruction at " + (rest.position() - 1) + " is not valid");
            }
        }
        if (stack.size() != 1) {
            throw new Rejected("the code leaves " + stack.size() + " results");
        }
        return stack.pop();
    }

    private static void emit(Formula formula, ByteArrayOutputStream code) {
        if (formula instanceof Variable) {
            code.write(LOAD);
        } else if (formula instanceof Constant constant) {
            code.write(PUSH);
            code.writeBytes(
                    ByteBuffer.allocate(Integer.BYTES).putInt(constant.value()).array());
        } else if (formula instanceof Operation operation) {
            emit(operation.left(), code);
            emit(operation.right(), code);
            code.write(FIRST_OPERATOR + operation.operator().ordinal());
        }
    }
}
