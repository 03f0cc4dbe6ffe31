package dev.assay.internal.fuzzing.search;

import dev.assay.internal.fuzzing.FuzzDictionary;
import dev.assay.internal.fuzzing.FuzzerProcess;
import dev.assay.internal.fuzzing.WorkingCorpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The search for inputs that reach new branches. It takes an input from its pool, and runs a batch of mutations of it. */
public final class InputSearch {
    private static final int BATCH = 64;
    private static final int SLOW_BATCH_FACTOR = 4;
    private static final long LONGEST_NANOS_UNSAVED = 1_000_000_000;

    /** The code under test, with branch probes in it. */
    public interface Target {
        /** Says whether the input may be run again, which one that hangs may not. */
        boolean run(byte[] input) throws IOException;

        boolean hasTimeLeft();

        void reached(int edges);
    }

    private final FuzzerProcess.Plan plan;
    private final Target target;
    private final SplittableRandom random;
    private final InputPool pool = new InputPool();
    private final BranchTrace trace = new BranchTrace();
    private final PoolFolder folder;
    private final Vocabulary vocabulary;
    private final ComparisonEdits comparisons;
    private final InputMutator mutator;
    private final long started = System.nanoTime();
    private long mutations;

    public InputSearch(FuzzerProcess.Plan plan, Target target) {
        this.plan = plan;
        this.target = target;
        this.random = new SplittableRandom(plan.seed());
        this.folder = new PoolFolder(plan.corpus());
        this.vocabulary = new Vocabulary(FuzzDictionary.read(plan.dictionary()), random);
        this.comparisons = new ComparisonEdits(random, pool::covers);
        Supplier<byte[]> donors = () -> pool.any(random);
        this.mutator = new InputMutator(
                random,
                plan.maxLength(),
                Stream.of(
                                new ByteEdits(random, donors, vocabulary::next).all(),
                                new TokenEdits(random, donors, vocabulary::next).all(),
                                comparisons.all())
                        .flatMap(List::stream)
                        .toList());
    }

    /** Goes on until the target has no time left. */
    public void run() throws IOException {
        load();
        long saveAt = System.nanoTime();
        while (target.hasTimeLeft()) {
            runBatch();
            long now = System.nanoTime();
            if (now - saveAt > 0) {
                folder.save(pool.inputs());
                if (plan.isShared()) {
                    for (Map.Entry<Path, byte[]> file : folder.takeNew()) {
                        offer(file.getValue(), false);
                    }
                }
                saveAt = now + Math.min(now - started, LONGEST_NANOS_UNSAVED);
            }
        }
        folder.save(pool.inputs());
    }

    private void load() throws IOException {
        for (byte[] seed : WorkingCorpus.read(plan.seeds()).values()) {
            offer(seed, true);
        }
        for (Map.Entry<Path, byte[]> file : folder.takeNew()) {
            if (target.hasTimeLeft()) {
                folder.adopt(file.getKey(), file.getValue());
                offer(file.getValue(), false);
            }
        }
        offer(new byte[0], true);
        // So that there is something to mutate, even if every input so far hangs.
        pool.offer(new byte[] {'a'}, new BranchTrace(), pool.isEmpty());
    }

    private void runBatch() throws IOException {
        byte[] parent = pool.choose(random, BATCH);
        BranchProbes.LOG.start(random.nextInt());
        offer(parent, false);
        comparisons.learn(BranchProbes.LOG.stop());
        vocabulary.learn(trace.probes(), pool::covers);
        long now = System.nanoTime();
        double usualNanos = (double) (now - started) / (mutations + 1);
        double spent = 0;
        for (int done = 0; done < BATCH && spent < SLOW_BATCH_FACTOR * BATCH; done++, mutations++) {
            InputPool.Gain gain = offer(mutator.mutate(parent), false);
            long before = now;
            now = System.nanoTime();
            // A count of runs must give the same inputs on any machine, so only a timed search minds what is slow.
            double cost = plan.isTimed() ? Math.max(1, (now - before) / usualNanos) : 1;
            mutator.reward(gain, cost);
            spent += cost;
        }
        target.reached(pool.coveredProbes());
    }

    private InputPool.Gain offer(byte[] input, boolean isSample) throws IOException {
        boolean usable = target.hasTimeLeft() && target.run(input);
        trace.take();
        return usable ? pool.offer(input, trace, isSample) : InputPool.Gain.NONE;
    }
}
