package dev.assay.internal.choice;

/** Choices from a fuzzer's bytes. A sequence has its length in front, so its elements lie side by side. */
final class ByteSource extends Source {
    private static final int LONG_FORM = 0xff;

    private final Bytes bytes;

    ByteSource(Bytes bytes) {
        this.bytes = bytes;
    }

    @Override
    long next(Domain domain) {
        return bytes.isSpent() ? domain.simplest() : domain.read(bytes);
    }

    @Override
    int plan(int min, int max) {
        long extra = bytes.take(1);
        if (extra == LONG_FORM) {
            extra += bytes.take(2);
        }
        return (int) (min + extra % (max - min + 1L));
    }

    @Override
    boolean isSpent() {
        return bytes.isSpent();
    }
}
