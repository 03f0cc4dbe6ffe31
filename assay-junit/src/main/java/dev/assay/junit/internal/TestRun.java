package dev.assay.junit.internal;

import dev.assay.Check;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.config.Overrides;
import dev.assay.internal.config.Selection;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckDefinition;
import dev.assay.internal.gate.RunOptions;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.mutation.MutationGateJvm;
import dev.assay.internal.report.Console;
import dev.assay.internal.report.ResultText;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.run.CheckOutcome;
import dev.assay.internal.run.FindingKeeper;
import dev.assay.internal.run.Runner;
import dev.assay.internal.runfolder.RunFolder;
import dev.assay.internal.runfolder.RunPaths;
import dev.assay.internal.secrets.Secrets;
import dev.assay.internal.settings.ConfigScope;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Hashes;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The run that the tests of one JUnit execution share. JUnit 5.12 closes it by one interface, later ones by the other. */
public final class TestRun implements CheckReceiver, ExtensionContext.Store.CloseableResource, AutoCloseable {
    static final String CALL_CHECK = "Pass a check to assay.check(...).";
    private static final Path TRACKED = Path.of("src", "test", "resources", "assay");

    private final RunProperties properties;
    private final RunOptions options;
    private final Selection selection;
    private final Overrides overrides;
    private final RunFolder folder;
    private final Secrets secrets;
    private final Console console;
    private final Runner runner;
    private final Optional<GradleTask> gradle = GradleTask.current();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    public TestRun(RunProperties properties) {
        this.properties = properties;
        this.options = properties.options();
        this.selection = properties.selection();
        this.overrides = properties.overrides();
        this.folder = properties.openFolder();
        this.secrets = folder.output().secrets();
        this.console = new Console(gradle.isPresent() ? GradleTask.console() : System.out, System.err, false, secrets);
        gradle.ifPresent(task -> folder.output().inTurn(task::writeInitScript));
        this.runner = new Runner(folder, options, properties.history(), console);
    }

    @Override
    public boolean accept(Check<?> check, TestId test, int ordinal) throws IOException {
        CheckDefinition written = name(check, test, ordinal)
                .trackingFindingsIn(options.directory().resolve(TRACKED));
        BuildToolDoor door = new BuildToolDoor(test, ordinal, properties, folder.header());
        CheckDefinition definition;
        try {
            definition = overrides
                    .applyTo(written.under(selection.profile()), ConfigScope.of(options.directory()))
                    .withMinProof(properties.minProof());
            if (!isSelected(definition, test)) {
                folder.leaveOut(
                        written.name(),
                        written.name(),
                        options.replay().isPresent()
                                ? "this is a replay of one finding"
                                : selection.reasonToLeaveOut());
                return false;
            }
            if (MutationGateJvm.isCurrent()) {
                Optional<Settings> plain = definition.gate().asPlainTest(definition.settings());
                if (plain.isEmpty()) {
                    return false;
                }
                definition = new CheckDefinition(definition.name(), definition.gate(), plain.get());
            }
            secrets.addFrom(definition.settings());
            definition.validate(options.hosts(), options.directory());
        } catch (UsageException e) {
            String summary = Text.line(String.valueOf(e.getMessage()));
            folder.record(
                    written.name(),
                    Result.unfinished(
                            written.name(), written.gate().name(), summary, "Correct that, and run it again.", ""));
            throw PrintableCause.of(e, secrets) instanceof UsageException
                    ? e
                    : new UsageException(secrets.mask(summary));
        }
        CheckOutcome outcome = runner.run(definition, door);
        if (properties.keeps(definition.name()) && definition.savesFindings()) {
            FindingKeeper.keepFindings(
                            folder.paths(),
                            outcome.result(),
                            options.directory().resolve(definition.settings().get(CommonKeys.FINDINGS)))
                    .forEach(kept -> console.say(Text.line("kept " + shown(kept))));
        }
        if (outcome.result().verdict() != Verdict.PASS) {
            throw new AssertionError(
                    ResultText.whole(outcome.result()),
                    outcome.cause()
                            .map(cause -> PrintableCause.of(cause, secrets))
                            .orElse(null));
        }
        return true;
    }

    @Override
    public void ranNoCheck(TestId test, String summary) {
        String rerun = new BuildToolDoor(test, 1, properties, folder.header()).rerun(test.checkName(1));
        folder.record(
                test.uniqueId(), Result.unfinished(test.checkName(1), "junit", Text.line(summary), CALL_CHECK, rerun));
    }

    @Override
    public void close() throws IOException {
        Report report;
        try (folder;
                runner) {
            report = runner.finish();
        }
        boolean isLast = !RosterListener.awaitsAnEngine(folder);
        if (isLast && !awaitsAnotherFork(report)) {
            console.totals(report, shown(folder.paths().html()));
        }
        List<String> problems = new ArrayList<>(folder.writeFailures(options.directory()));
        report.checks().stream()
                .filter(result -> result.name().equals(RunPaths.SHARED_SERVICES))
                .forEach(result -> problems.add(ResultText.whole(result)));
        if (!problems.isEmpty()) {
            throw new AssertionError(String.join("\n", problems));
        }
        if (isLast && !properties.allowsEmpty()) {
            requireEveryNameUsed(report);
        }
    }

    /** What another fork has yet to finish is void for now, and the totals would say so. */
    private boolean awaitsAnotherFork(Report report) {
        return report.checks().stream()
                        .anyMatch(result -> result.verdict() == Verdict.VOID && !seen.contains(result.name()))
                && gradle.filter(GradleTask::hasOtherForks).isPresent();
    }

    /** Gradle does not say which project a line comes from. */
    private String shown(Path file) {
        return Folders.shown(file, gradle.map(GradleTask::root).orElse(options.directory()));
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

    private boolean isSelected(CheckDefinition check, TestId test) {
        return options.replay()
                .map(finding -> check.owns(finding, options.directory()))
                .orElseGet(() -> selection.includes(check.name(), check.isOptIn() || test.optIn()));
    }

    /** Two checks of one name would overwrite each other's results, so the second takes its package as well. */
    private CheckDefinition name(Check<?> check, TestId test, int ordinal) {
        String owner = options.directory() + " " + test.address(ordinal);
        String plain = test.checkName(ordinal);
        for (String name :
                List.of(plain, test.testClass().getPackageName() + "." + plain, plain + "-" + Hashes.hex(owner, 8))) {
            CheckDefinition definition = Builders.definitionOf(check, name);
            if (folder.claim(definition.name(), owner)) {
                seen.add(definition.name());
                return definition;
            }
        }
        String summary = "another check is already named '"
                + Builders.definitionOf(check, plain).name() + "'";
        ranNoCheck(test, summary);
        throw new UsageException(plain, summary);
    }
}
