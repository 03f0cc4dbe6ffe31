package dev.assay.property.internal;

import dev.assay.experiment.Experiment;
import dev.assay.internal.classpath.JavaKeys;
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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys of the property gate. */
public final class PropertyGate implements Gate {
    private static final Type<Double> PORTION =
            Types.SHARE.where(share -> share <= 1, "at most 100%, which is 1.0 in Java");

    public static final Key<PropertyDefinition> CLAIM = Key.code("claim");
    public static final Key<List<CaseArguments>> EXAMPLES = Key.code("examples");
    public static final Key<String> CLASS = Key.of("class", Types.TEXT, "The class that declares the property.");
    public static final Key<String> METHOD = Key.of(
            "method",
            Types.TEXT,
            "Its static method that returns the `Property`. It may be left out if there is only one.");
    public static final Key<Integer> CASES = Key.of(
                    "cases", Types.integer(1, Integer.MAX_VALUE), "How many cases to generate.")
            .orElse("2048");
    public static final Key<Map<String, Double>> COVER = Key.of(
            "cover",
            Types.mapOf(PORTION)
                    .where(
                            shares -> shares.values().stream().allMatch(share -> share >= 0 && share <= 1),
                            "shares from 0 to 1"),
            "Labels, each with the share of cases that must have it.");
    public static final Key<Duration> HANG_LIMIT = Key.of(
                    "hang-limit", Types.POSITIVE_DURATION, "How long one case may take.")
            .orElse("5s");
    public static final Key<Duration> SHRINK_LIMIT = Key.of(
                    "shrink-limit", Types.DURATION, "How long to spend on making a failure smaller.")
            .orElse("10s");
    public static final Key<Boolean> ALL_MUTANTS = Key.of(
            "all-mutants",
            Types.FLAG,
            "Tries every mutant, and reports the share caught and the survivors. On under `long`.");
    public static final Key<Double> MUST_CATCH =
            Key.of("must-catch", PORTION, "Tries every mutant, and is void unless this share is caught.");
    public static final Key<Duration> GUIDED = Key.of(
            "guided",
            Types.DURATION,
            "How long coverage guides a search after the random cases. By default 0s, and 30s under `long`.");
    public static final Key<Integer> GUIDED_CASES = Key.of(
                    "guided-cases",
                    Types.integer(1, Integer.MAX_VALUE),
                    "How many cases that search runs, in place of a time.")
            .insteadOf(GUIDED);
    public static final Key<Boolean> IN_PLACE = Key.of(
            "in-place",
            Types.FLAG,
            "Uses no worker, and stays on the test's thread. On in a test with a class fixture.");

    private static final Duration SEARCH_TIME = Duration.ofSeconds(20);
    private static final Duration GUIDED_UNDER_LONG = Duration.ofSeconds(30);

    private static final List<Key<?>> NEEDING_A_WORKER = List.of(MUST_CATCH, ALL_MUTANTS, GUIDED, GUIDED_CASES);

    @Override
    public Description describe() {
        return new Description(
                "property",
                "Does a claim about Java code hold for every value, and could it have failed?",
                "--class com.acme.CodecLaws --method roundTrip --classpath target/classes",
                List.of(
                        CLASS,
                        METHOD,
                        JavaKeys.CLASSPATH,
                        CASES,
                        COVER,
                        HANG_LIMIT,
                        SHRINK_LIMIT,
                        CommonKeys.FINDINGS,
                        JavaKeys.SUBJECT,
                        ALL_MUTANTS,
                        MUST_CATCH,
                        GUIDED,
                        GUIDED_CASES,
                        IN_PLACE,
                        Spreading.SPREAD,
                        JavaKeys.JVM_OPTIONS));
    }

    @Override
    public Optional<Settings> asPlainTest(Settings settings) {
        return Optional.of(NEEDING_A_WORKER.stream()
                .reduce(settings, Settings::without, Settings::overlaid)
                .without(CommonKeys.MIN_PROOF)
                .with(IN_PLACE, true)
                .with(SHRINK_LIMIT, Duration.ZERO)
                .with(CommonKeys.WAIVE_CONTROL, "the mutation gate plants the faults"));
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        settings.requireOneOf(CLASS, CLAIM);
        if (settings.has(CLASS)) {
            settings.get(JavaKeys.CLASSPATH);
        }
        if (settings.find(IN_PLACE).orElse(false)) {
            for (Key<?> key : NEEDING_A_WORKER) {
                if (settings.has(key)) {
                    throw settings.error(key, "'" + key + "' needs a worker JVM, which 'in-place' rules out");
                }
            }
        }
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        return Duration.ofMinutes(10).plus(guidedTime(settings, profile).multipliedBy(2));
    }

    @Override
    public Duration controlTime(Settings settings, Duration realRun) {
        return SEARCH_TIME;
    }

    @Override
    public Experiment<?> experiment(CheckContext context) throws Exception {
        return new PropertyExperiment(context);
    }

    @Override
    public Optional<Spreading> spreading() {
        return Optional.of(parts -> new Spreading.Whole(PropertyJudge.sum(parts), List.of(), false));
    }

    static Duration guidedTime(Settings settings, Profile profile) {
        return settings.find(GUIDED).orElse(profile == Profile.LONG ? GUIDED_UNDER_LONG : Duration.ZERO);
    }
}
