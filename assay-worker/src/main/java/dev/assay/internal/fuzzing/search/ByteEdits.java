package dev.assay.internal.fuzzing.search;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Edits that take an input for plain bytes and binary numbers. */
record ByteEdits(RandomGenerator random, Supplier<byte[]> donors, Supplier<byte[]> words) {
    private static final int LONGEST_RUN = 128;
    private static final int LARGEST_STEP = 16;

    List<InputMutator.Edit> all() {
        return List.of(
                input -> changeByte(input, old -> old ^ (1 << random.nextInt(Byte.SIZE))),
                input -> changeByte(input, old -> random.nextInt()),
                input -> changeByte(input, old -> old + random.nextInt(-LARGEST_STEP, LARGEST_STEP + 1)),
                input -> changeByte(input, old -> random.nextInt(LARGEST_STEP * 2)),
                input -> Splices.overwrite(input, place(input), boundaryNumber()),
                input -> Splices.overwrite(input, place(input), slice(input)),
                input -> Splices.overwrite(input, place(input), words.get()),
                this::overwriteInPlace,
                this::delete,
                input -> Arrays.copyOf(input, place(input)),
                input -> insert(input, randomBytes()),
                input -> insert(input, runOfOneByte()),
                input -> insert(input, slice(input)),
                input -> insert(input, slice(donors.get())),
                input -> insert(input, words.get()),
                this::crossOver);
    }

    private byte[] changeByte(byte[] input, IntUnaryOperator change) {
        if (input.length == 0) {
            return randomBytes();
        }
        byte[] result = input.clone();
        int at = random.nextInt(input.length);
        result[at] = (byte) change.applyAsInt(result[at]);
        return result;
    }

    private byte[] insert(byte[] input, byte[] piece) {
        int at = place(input);
        return Splices.resize(random, input, at, at, piece);
    }

    private byte[] delete(byte[] input) {
        int from = place(input);
        return Splices.resize(random, input, from, end(input, from), Splices.NOTHING);
    }

    /** Inputs with a common ancestor have their fields at the same places. */
    private byte[] overwriteInPlace(byte[] input) {
        byte[] donor = donors.get();
        int from = random.nextInt(Math.min(input.length, donor.length) + 1);
        return Splices.overwrite(input, from, Arrays.copyOfRange(donor, from, end(donor, from)));
    }

    private byte[] crossOver(byte[] input) {
        byte[] donor = donors.get();
        int cut = place(input);
        int from = cut <= donor.length && random.nextBoolean() ? cut : place(donor);
        return Splices.replace(input, cut, input.length, Arrays.copyOfRange(donor, from, donor.length));
    }

    /** A power of two or one less, of either sign. */
    private byte[] boundaryNumber() {
        int width = 1 << random.nextInt(4);
        int bits = random.nextBoolean() ? Byte.SIZE * width - 1 : random.nextInt(Byte.SIZE * width);
        long number = random.nextInt(3) == 0 ? random.nextInt(2) : (1L << bits) - random.nextInt(2);
        return Splices.encode(random.nextInt(4) == 0 ? -number : number, width, random.nextBoolean());
    }

    private byte[] randomBytes() {
        byte[] bytes = new byte[Weighted.size(random, Long.BYTES)];
        random.nextBytes(bytes);
        return bytes;
    }

    private byte[] runOfOneByte() {
        byte[] bytes = new byte[Weighted.size(random, LONGEST_RUN)];
        Arrays.fill(bytes, (byte) (random.nextBoolean() ? 0 : random.nextInt()));
        return bytes;
    }

    private byte[] slice(byte[] input) {
        int from = place(input);
        return Arrays.copyOfRange(input, from, end(input, from));
    }

    private int place(byte[] input) {
        return random.nextInt(input.length + 1);
    }

    private int end(byte[] input, int from) {
        return from == input.length ? from : from + Weighted.size(random, input.length - from);
    }
}
