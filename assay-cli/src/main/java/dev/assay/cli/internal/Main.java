package dev.assay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/** The {@code assay} command. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // The launcher knows; from JDK 22 on, System.console() can be there without a terminal.
        boolean terminal = Boolean.getBoolean("assay.terminal");
        System.exit(new Cli(Path.of("").toAbsolutePath(), out, err, terminal).execute(arguments));
    }
}
