package compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compiles a source into a folder. {@code OPTIMIZE=no} keeps the formula as it was written. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 2) {
            exit(64, "usage: compiler SOURCE FOLDER");
        }
        try {
            Formula formula = Parser.parse(Files.readString(Path.of(args[0])));
            boolean optimizing = !"no".equals(System.getenv("OPTIMIZE"));
            if (!Publisher.publish(optimizing ? Optimizer.optimize(formula) : formula, Path.of(args[1]))) {
                exit(75, args[1] + " is locked");
            }
        } catch (Rejected e) {
            exit(65, args[0] + ": " + e.getMessage());
        }
    }

    private static void exit(int status, String message) {
        System.err.println(message);
        System.exit(status);
    }
}
