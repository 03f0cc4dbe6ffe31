package dev.assay.cli.internal;

import dev.assay.internal.config.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run the checks in a file.")
final class RunCommand implements Callable<Integer> {
    private final Session session;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "By default, assay.yaml.")
    private String file = Plan.DEFAULT_FILE;

    @Option(names = "--only", paramLabel = "PREFIX", description = "Run only the checks whose names start with this.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--set", paramLabel = "CHECK:KEY=VALUE", description = "Replace one key of one check.")
    private List<String> overrides = new ArrayList<>();

    @Mixin
    private RunFlags flags = new RunFlags();

    RunCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() throws IOException {
        Plan plan = Plan.of(session, Plan.ofFile(session, file, overrides), flags.profile());
        return new Execution(session, plan, flags).run(new Selection(only, flags.profile()));
    }
}
