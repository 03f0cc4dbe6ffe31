package dev.assay.internal.fuzzing;

import dev.assay.experiment.Control;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.files.Folders;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Workspace;
import dev.assay.internal.text.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Replays the saved inputs, mutates, and then repeats slices. It only reads the tracked folders. */
public final class FuzzCampaign implements AutoCloseable {
    private static final int MAX_INPUT_BYTES = 256 << 20;
    private static final int MAX_SAMPLES = 2_000;
    private static final int MAX_SAMPLE_BYTES = 16 << 20;

    private final CheckContext context;
    private final FuzzEngine engine;
    private final FuzzBudget budget;
    private final boolean oneInput;
    private final Path journal;
    private final Path seeds;
    private final CrashTriage triage;
    private final List<byte[]> passing = new ArrayList<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private List<byte[]> found = List.of();
    private long passingBytes;
    private int replayed;
    private FuzzObservation.Mutations mutations = FuzzObservation.Mutations.NONE;
    private long repeated;

    public FuzzCampaign(CheckContext context, FuzzEngine engine, FuzzBudget budget) throws IOException {
        Workspace workspace = context.workspace();
        this.context = context;
        this.engine = engine;
        this.budget = budget;
        this.oneInput = context.options().replay().isPresent();
        this.journal = oneInput ? workspace.scratch("journal") : workspace.cache("unreported-" + context.name());
        this.seeds = workspace.scratch("seeds");
        this.triage = new CrashTriage(context, engine, budget, journal);
    }

    /** Starts from the saved files, with the words of the user's dictionary. */
    public FuzzObservation run(List<Path> saved, List<byte[]> words) throws IOException, InterruptedException {
        boolean searches = budget.mutates() && !oneInput;
        try {
            TargetSamples own = oneInput ? TargetSamples.NONE : engine.samples();
            List<Path> files = Stream.of(saved, own.files(), Folders.files(journal))
                    .flatMap(List::stream)
                    .toList();
            for (Path file : files) {
                replay(file, files.size());
            }
            for (byte[] input : own.inputs()) {
                replay(input, "the test's own arguments");
            }
            // A tear-down may look back on the whole run, so after a search it is left to the fuzzer.
            Optional<Crash> late = engine.finishRuns(!searches);
            if (late.isPresent()) {
                triage.suspected(late.get());
            }
            if (searches) {
                search(Stream.concat(words.stream(), own.words().stream()).toList());
            } else if (!oneInput && !passing.isEmpty()) {
                engine.doubt(List.of(seeds)).ifPresent(doubts::add);
            }
            triage.reduceAlternatives();
            Folders.delete(journal);
        } catch (Inconclusive cutShort) {
            if (triage.findings().isEmpty()) {
                throw cutShort;
            }
            doubts.add(cutShort.doubt());
        }
        return new FuzzObservation(
                triage.findings(),
                replayed,
                mutations,
                repeated,
                triage.slowestReduction(),
                engine.stages(),
                Optional.empty(),
                doubts);
    }

    /** Searches only for the sake of the corpus. What it finds stays in the journal, for the next campaign to report. */
    public void minimise() throws IOException, InterruptedException {
        search(List.of());
    }

    /** What the saved inputs, the search's and those that threw have run of the subject. */
    public Optional<FuzzReach> reach() throws IOException, InterruptedException {
        Stream<byte[]> throwing = triage.findings().stream()
                .map(ReportedCrash::crash)
                .filter(crash -> crash.kind() == Crash.Kind.EXCEPTION || crash.kind() == Crash.Kind.ASSERTION)
                .map(Crash::input);
        // A search runs the empty input, but saves it only if it fails.
        Stream<byte[]> empty = Stream.of(new byte[0])
                .filter(input -> mutations.executions() > 0
                        && triage.findings().stream()
                                .allMatch(each -> each.crash().input().length > 0));
        List<byte[]> inputs = Stream.of(passing.stream(), found.stream(), throwing, empty)
                .flatMap(each -> each)
                .toList();
        return oneInput || inputs.isEmpty() ? Optional.empty() : engine.reach(inputs);
    }

    /** Plants a fault under some of the inputs that ran. */
    public Control<FuzzObservation> control() throws IOException, InterruptedException {
        Stream<List<byte[]>> inputs = Stream.of(passing, found, List.of(new byte[] {'\n'}));
        return engine.control(
                inputs.flatMap(each -> each.stream().limit(MAX_SAMPLES)).toList());
    }

    @Override
    public void close() throws IOException {
        engine.close();
    }

    private void replay(Path file, int total) throws IOException, InterruptedException {
        context.display().progress("replaying " + Formats.count(replayed + 1) + " of " + Formats.count(total));
        if (context.deadline().left().isZero()) {
            String done = replayed + " of " + Formats.count(total, "saved input");
            throw new Inconclusive("the timeout came after " + done, "Raise 'timeout'.");
        }
        if (Files.size(file) > MAX_INPUT_BYTES) {
            String limit = Formats.bytes(MAX_INPUT_BYTES);
            throw new Inconclusive(file + " is larger than the limit of " + limit, "Move it out of the folder.");
        }
        replay(
                Files.readAllBytes(file),
                file.startsWith(journal) ? "a campaign that was cut short" : Folders.shown(file, context.directory()));
    }

    private void replay(byte[] input, String place) throws IOException, InterruptedException {
        Crash crash = engine.run(SingleInputRun.of(input, budget.hangLimit())).crash();
        replayed++;
        if (crash == null) {
            byte[] seed = Arrays.copyOf(input, Math.min(input.length, budget.longestSeed()));
            Files.write(seeds.resolve(Integer.toString(replayed)), seed);
            if (passingBytes + input.length <= MAX_SAMPLE_BYTES || passing.isEmpty()) {
                passing.add(input);
                passingBytes += input.length;
            }
        } else if (oneInput) {
            triage.keep(ReportedCrash.of(crash, "in " + place));
        } else {
            triage.confirmed(crash, "in " + place);
        }
    }

    private void search(List<byte[]> words) throws IOException, InterruptedException {
        WorkingCorpus corpus = WorkingCorpus.open(context, seeds, FuzzDictionary.text(words), budget.resumes());
        mutations = new FuzzerPool(context, engine, triage, budget, corpus).run();
        if (budget.resumes()) {
            engine.minimise(corpus.folder());
            corpus.save();
        }
        engine.doubt(List.of(corpus.folder(), seeds)).ifPresentOrElse(doubts::add, this::requireProgress);
        found = List.copyOf(WorkingCorpus.read(corpus.folder()).values());
        if (budget.depthLimit() > 0) {
            context.display().progress("repeating slices");
            RepeatCandidates slices = new RepeatCandidates(passing, found, context.seed());
            repeated = new DepthSearch(engine, budget, triage)
                    .search(slices, context.deadline().left());
        }
    }

    private void requireProgress() {
        long runs = budget.runs().orElse(0);
        if (mutations.executions() == 0) {
            doubts.add(new Doubt("the time ran out before the fuzzer had started", "Raise 'timeout'."));
        } else if (!budget.mayEndAfter(mutations.seconds()) && mutations.executions() < runs && triage.count() == 0) {
            String done = Formats.count(mutations.executions()) + " of " + Formats.count(runs, "run");
            doubts.add(new Doubt(
                    "only " + done + " fit in the timeout", "Raise 'timeout', lower 'runs', or give a 'duration'."));
        }
    }
}
