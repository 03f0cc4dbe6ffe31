package dev.assay.junit.internal;

import dev.assay.Check;
import dev.assay.internal.config.Overrides;
import dev.assay.internal.config.Selection;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CommonKeys;
import dev.assay.internal.gate.Definition;
import dev.assay.internal.report.Console;
import dev.assay.internal.report.ResultText;
import dev.assay.internal.report.RunFolder;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.run.Keeper;
import dev.assay.internal.run.Outcome;
import dev.assay.internal.run.RunOptions;
import dev.assay.internal.run.Runner;
import dev.assay.internal.settings.Scope;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Hashes;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The run that the tests of one JUnit execution share. JUnit 5.12 closes it by one interface, later ones by the other. */
final class TestRun implements Destination, ExtensionContext.Store.CloseableResource, AutoCloseable {
    static final String CALL_CHECK = "Pass a check to assay.check(...).";
    private static final Path TRACKED = Path.of("src", "test", "resources", "assay");

    private final RunProperties properties;
    private final RunOptions options;
    private final Selection selection;
    private final Overrides overrides;
    private final RunFolder folder;
    private final Console console = new Console(System.out, System.err, false);
    private final Runner runner;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    private TestRun(RunProperties properties) throws IOException {
        this.properties = properties;
        this.options = properties.options();
        this.selection = properties.selection();
        this.overrides = properties.overrides();
        this.folder = properties.openFolder();
        this.runner = new Runner(folder, options, console);
    }

    static TestRun open(RunProperties properties) {
        try {
            return new TestRun(properties);
        } catch (IOException e) {
            throw new UncheckedIOException("the run folder could not be written", e);
        }
    }

    @Override
    public boolean accept(Check<?> check, TestId test, int ordinal) throws IOException {
        Definition written = name(check, test, ordinal)
                .trackingFindingsIn(options.directory().resolve(TRACKED));
        MavenDoor door = new MavenDoor(test, ordinal, properties, folder.header());
        Definition definition;
        try {
            definition = overrides.applyTo(written.under(selection.profile()), Scope.of(options.directory()));
            if (!isSelected(definition, test)) {
                folder.leaveOut(written.name(), written.name());
                return false;
            }
            definition.validate(options.hosts());
        } catch (UsageException e) {
            String summary = Text.line(String.valueOf(e.getMessage()));
            folder.record(
                    written.name(),
                    Result.unfinished(
                            written.name(), written.gate().name(), summary, "Correct that, and run it again.", ""));
            throw e;
        }
        Outcome outcome = runner.run(definition, door);
        if (properties.keeps(definition.name()) && definition.savesFindings()) {
            Keeper.keepFindings(
                            folder,
                            outcome.result(),
                            options.directory().resolve(definition.settings().get(CommonKeys.FINDINGS)))
                    .forEach(kept -> console.say(Text.line("kept " + Folders.shown(kept, options.directory()))));
        }
        if (outcome.result().verdict() != Verdict.PASS) {
            throw new AssertionError(
                    ResultText.whole(outcome.result()), outcome.cause().orElse(null));
        }
        return true;
    }

    @Override
    public void ranNoCheck(TestId test, String summary) throws IOException {
        String rerun = new MavenDoor(test, 1, properties, folder.header()).rerun(test.checkName(1));
        folder.record(
                test.uniqueId(), Result.unfinished(test.checkName(1), "junit", Text.line(summary), CALL_CHECK, rerun));
    }

    @Override
    public void close() throws IOException {
        Report report;
        try (runner) {
            report = runner.finish();
        }
        console.totals(report, Folders.shown(folder.mainReport(), options.directory()));
        folder.result(Runner.SHARED_SERVICES).ifPresent(result -> {
            throw new AssertionError(ResultText.whole(result));
        });
        if (!properties.allowsEmpty()) {
            requireEveryNameUsed(report);
        }
    }

    /** A mistyped name would otherwise leave the build green with nothing run. */
    private void requireEveryNameUsed(Report report) {
        List<String> names = Stream.concat(
                        seen.stream(), report.checks().stream().map(Result::name))
                .toList();
        Stream.of(
                        selection.unmatched(names).stream().map(prefix -> "assay.only=" + prefix),
                        overrides.checks().stream()
                                .filter(name -> !names.contains(name))
                                .map(name -> "assay.set=" + name),
                        options
                                .replay()
                                .filter(finding -> report.checks().isEmpty())
                                .map(finding -> "assay.replay=" + finding)
                                .stream())
                .flatMap(unused -> unused)
                .findFirst()
                .ifPresent(unused -> {
                    throw new AssertionError("VOID  " + unused + " matches no check\n"
                            + "  If the check is in another module or fork, add -Dassay.allow-empty=true.");
                });
    }

    private boolean isSelected(Definition check, TestId test) {
        return options.replay()
                .map(finding -> check.owns(finding, options.directory()))
                .orElseGet(() -> selection.includes(check.name(), check.isOptIn() || test.optIn()));
    }

    /** Two checks of one name would overwrite each other's results, so the second takes its package as well. */
    private Definition name(Check<?> check, TestId test, int ordinal) throws IOException {
        String owner = options.directory() + " " + test.address(ordinal);
        String plain = test.checkName(ordinal);
        for (String name :
                List.of(plain, test.testClass().getPackageName() + "." + plain, plain + "-" + Hashes.hex(owner, 8))) {
            Definition definition = Definition.of(check, name);
            if (folder.claim(definition.name(), owner)) {
                seen.add(definition.name());
                return definition;
            }
        }
        String summary =
                "another check is already named '" + Definition.of(check, plain).name() + "'";
        ranNoCheck(test, summary);
        throw new UsageException(plain, summary);
    }
}
