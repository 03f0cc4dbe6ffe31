package dev.assay.fuzz.internal;

import dev.assay.experiment.Experiment;
import dev.assay.fuzz.internal.libfuzzer.NativeEngine;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.fuzzing.FuzzBudget;
import dev.assay.internal.fuzzing.FuzzCampaign;
import dev.assay.internal.fuzzing.FuzzDictionary;
import dev.assay.internal.fuzzing.FuzzEngine;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import dev.assay.internal.fuzzing.jvm.JvmEngine;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The keys of the fuzz gate. */
public final class FuzzGate implements Gate {
    private static final Type<Long> LENGTH =
            Types.SIZE.where(bytes -> bytes >= 1 && bytes <= 16 << 20, "from 1 byte to 16MiB");

    public static final Key<FuzzTarget> BODY = Key.code("lambda");
    public static final Key<FuzzTarget.Repair> REPAIR = Key.code("repair");

    public static final Key<String> CLASS = Key.of("class", Types.TEXT, "A Java target, written as for Jazzer.");
    public static final Key<String> METHOD = Key.of(
            "method",
            Types.TEXT,
            "Its static method or `@FuzzTest`. By default `fuzzerTestOneInput`, or its only `@FuzzTest`.");
    public static final Key<Path> LIBFUZZER = Key.of(
                    "libfuzzer", Types.PATH, "A native target, built by clang or cargo-fuzz.")
            .insteadOf(CLASS);
    public static final Key<List<String>> ALLOWING = Key.of(
            "allowing", Types.listOf(Types.TEXT), "Exception classes that are not findings, with their subclasses.");
    public static final Key<Path> DICTIONARY =
            Key.of("dictionary", Types.PATH, "Words to insert, in libFuzzer's format.");
    public static final Key<Long> MAX_LENGTH = Key.of(
                    "max-length",
                    LENGTH,
                    "The longest input that mutation makes. Unless you set it, it grows to fit saved inputs of up to 64KiB.")
            .orElse("1KiB");
    public static final Key<Long> RUNS = Key.of(
                    "runs",
                    Types.wholeNumber(0, 1L << 60),
                    "How many mutated inputs to run, unless there is a `duration`. 0 only replays. The default stops after a minute.")
            .orElse("20000");
    public static final Key<Duration> DURATION = Key.of(
                    "duration",
                    Types.DURATION,
                    "How long to search. Under `long`, with neither this nor `runs`, one minute.")
            .insteadOf(RUNS);
    public static final Key<Duration> HANG_LIMIT = Key.of(
                    "hang-limit",
                    Types.POSITIVE_DURATION,
                    "How long one input may take. At most a quarter of the timeout.")
            .orElse("5s");
    public static final Key<Boolean> DEPTH = Key.of(
                    "depth", Types.FLAG, "Whether to repeat slices of inputs, to find deep recursion and slow paths.")
            .orElse("true");
    public static final Key<Long> DEPTH_LIMIT = Key.of(
                    "depth-limit",
                    LENGTH,
                    "How large that may make an input. If you set only `max-length`, it is that.")
            .orElse("256KiB");
    public static final Key<Integer> WORKERS = Key.of(
                    "workers", Types.integer(1, 256), "Processes that mutate at once and share a corpus.")
            .orElse("1");
    public static final Key<Boolean> DETECTORS = Key.of(
                    "detectors",
                    Types.FLAG,
                    "Whether Jazzer's detectors of injection, request forgery and the like are on.")
            .orElse("false");

    private static final int LONGEST_SEED = 64 << 10;
    private static final Duration LONG_DURATION = Duration.ofMinutes(1);

    @Override
    public Description describe() {
        return new Description(
                "fuzz",
                "Does any input make this code crash, hang or break its promises?",
                "--class ParserTarget --classpath ParserTarget.java --classpath target/classes --duration 30s",
                List.of(
                        CLASS,
                        METHOD,
                        JavaKeys.CLASSPATH,
                        LIBFUZZER,
                        CommonKeys.CORPUS,
                        CommonKeys.FINDINGS,
                        DICTIONARY,
                        ALLOWING,
                        MAX_LENGTH,
                        RUNS,
                        DURATION,
                        HANG_LIMIT,
                        DEPTH,
                        DEPTH_LIMIT,
                        WORKERS,
                        Spreading.SPREAD,
                        DETECTORS,
                        JavaKeys.SUBJECT,
                        JavaKeys.JVM_OPTIONS));
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        settings.requireOneOf(BODY, CLASS, LIBFUZZER);
        if (settings.has(LIBFUZZER)) {
            for (Key<?> key : List.of(
                    METHOD, JavaKeys.CLASSPATH, ALLOWING, REPAIR, DETECTORS, JavaKeys.SUBJECT, JavaKeys.JVM_OPTIONS)) {
                if (settings.has(key)) {
                    throw settings.error(key, "'" + key + "' is for Java targets, and does not go with 'libfuzzer'");
                }
            }
        }
        if (settings.has(CLASS) && settings.has(REPAIR)) {
            throw settings.error(REPAIR, "a target class gives its hook as a static method, fuzzerRepair(byte[])");
        }
        // A preparing command may still write it.
        if (!settings.has(CommonKeys.BEFORE)) {
            settings.find(DICTIONARY).ifPresent(FuzzDictionary::read);
        }
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        return Duration.ofMinutes(10)
                .plus(duration(settings, profile).orElse(Duration.ZERO).multipliedBy(2));
    }

    @Override
    public Experiment<?> experiment(CheckContext context) throws IOException, InterruptedException {
        Settings settings = context.settings();
        Optional<Duration> duration = duration(settings, context.options().profile());
        Duration longestHang = context.deadline().timeout().dividedBy(4);
        FuzzBudget budget = new FuzzBudget(
                duration.isPresent() && !settings.has(RUNS)
                        ? OptionalLong.empty()
                        : OptionalLong.of(settings.get(RUNS)),
                settings.has(RUNS),
                duration,
                Math.toIntExact(settings.get(MAX_LENGTH)),
                longestSeed(settings),
                Collections.min(List.of(settings.get(HANG_LIMIT), longestHang)),
                depthLimit(settings),
                settings.get(WORKERS));
        FuzzJudge judge =
                new FuzzJudge(budget.mutates(), context.options().replay().isPresent(), context.secrets());
        return new FuzzExperiment(context, campaign(context, budget), judge);
    }

    @Override
    public Optional<Spreading> spreading() {
        return Optional.of(new FuzzSpreading());
    }

    static FuzzCampaign campaign(CheckContext context, FuzzBudget budget) throws IOException, InterruptedException {
        Settings settings = context.settings();
        FuzzEngine engine = settings.has(LIBFUZZER)
                ? new NativeEngine(context, context.directory().resolve(settings.get(LIBFUZZER)))
                : new JvmEngine(context, JavaTargetFactory.describe(settings), budget.hangLimit());
        return new FuzzCampaign(context, engine, budget);
    }

    static int longestSeed(Settings settings) {
        return settings.has(MAX_LENGTH) ? Math.toIntExact(settings.get(MAX_LENGTH)) : LONGEST_SEED;
    }

    static int depthLimit(Settings settings) {
        Key<Long> limit = settings.has(MAX_LENGTH) && !settings.has(DEPTH_LIMIT) ? MAX_LENGTH : DEPTH_LIMIT;
        return settings.get(DEPTH) ? Math.toIntExact(settings.get(limit)) : 0;
    }

    private static Optional<Duration> duration(Settings settings, Profile profile) {
        return settings.find(DURATION)
                .or(() -> Optional.of(LONG_DURATION).filter(usual -> profile == Profile.LONG && !settings.has(RUNS)));
    }
}
