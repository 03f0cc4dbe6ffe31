package dev.assay.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.text.Figures;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the start and the end of a stream, however long it is. The file is made only if there is output. */
final class BoundedLog implements AutoCloseable {
    static final int KEPT_AT_EACH_END = 512 << 10;
    private static final int TAIL_IN_MESSAGES = 4096;

    private final Optional<Path> file;
    private final List<String> secrets = new ArrayList<>();
    private @Nullable OutputStream out;
    private byte[] recent = new byte[0];
    private int recentLength;
    private long total;

    BoundedLog(Optional<Path> file) {
        this.file = file;
    }

    void write(byte[] bytes, int length) throws IOException {
        if (total < KEPT_AT_EACH_END) {
            out().write(bytes, 0, (int) Math.min(length, KEPT_AT_EACH_END - total));
        }
        total += length;
        if (recentLength + length > recent.length) {
            int kept = Math.min(recentLength, KEPT_AT_EACH_END);
            byte[] roomy =
                    recent.length >= kept + length && kept == KEPT_AT_EACH_END ? recent : new byte[2 * (kept + length)];
            System.arraycopy(recent, recentLength - kept, roomy, 0, kept);
            recent = roomy;
            recentLength = kept;
        }
        System.arraycopy(bytes, 0, recent, recentLength, length);
        recentLength += length;
    }

    void conceal(Collection<String> more) {
        more.forEach(secret -> secrets.add(new String(secret.getBytes(UTF_8), ISO_8859_1)));
        secrets.sort(Comparator.comparing(String::length).reversed());
    }

    String tail() {
        byte[] shown = masked(Arrays.copyOf(recent, recentLength));
        int length = Math.min(shown.length, TAIL_IN_MESSAGES);
        return new String(shown, shown.length - length, length, UTF_8);
    }

    @Override
    public void close() throws IOException {
        try (OutputStream log = out) {
            long beyondHead = total - KEPT_AT_EACH_END;
            if (log != null && beyondHead > 0) {
                int length = (int) Math.min(beyondHead, KEPT_AT_EACH_END);
                if (beyondHead > length) {
                    log.write(("\n[" + Figures.bytes(beyondHead - length) + " left out]\n").getBytes(UTF_8));
                }
                log.write(recent, recentLength - length, length);
            }
        }
        if (out != null && !secrets.isEmpty()) {
            Files.write(file.orElseThrow(), masked(Files.readAllBytes(file.orElseThrow())));
        }
    }

    /** Latin-1 stands for bytes here, so that output that is not text stays as it was. */
    private byte[] masked(byte[] bytes) {
        String text = new String(bytes, ISO_8859_1);
        for (String secret : secrets) {
            text = text.replace(secret, "***");
        }
        return text.getBytes(ISO_8859_1);
    }

    private OutputStream out() throws IOException {
        if (out == null && file.isPresent()) {
            Files.createDirectories(requireNonNull(file.get().getParent()));
            // Not a channel's stream, which an interrupt would close.
            out = new FileOutputStream(file.get().toFile());
        }
        return out == null ? OutputStream.nullOutputStream() : out;
    }
}
