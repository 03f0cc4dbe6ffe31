package dev.assay.soak.internal;

import dev.assay.experiment.Experiment;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.LoginKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.keys.RequestKeys;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.internal.settings.Types;
import java.io.IOException;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The keys of the soak gate. */
public final class SoakGate implements Gate {

    public static final Key<Template> URL = Key.of(
            "url",
            Types.URL,
            "The cycle: one request on a new connection, to `http://`, `https://` or `tcp://`. With `journey`, where its paths start.");
    public static final Key<CommandLine> CYCLE = Key.of(
                    "cycle", Types.COMMAND, "The cycle: a command that must succeed. Its number is in `CYCLE`.")
            .insteadOf(URL);
    public static final Key<String> CLASS = Key.of(
                    "class",
                    Types.TEXT,
                    "The cycle: a class with a method `cycle()`, `run()` or `call()`, or `CLASS#METHOD`.")
            .insteadOf(URL);
    public static final Key<Long> CYCLES = Key.of(
            "cycles",
            Types.wholeNumber(1, 1_000_000_000_000L),
            "How many to run, warm-up included. By default 2,000, or as many as fit in 10 s. A service may [get more](#for-any-service).");
    public static final Key<Duration> DURATION = Key.of(
                    "duration",
                    Types.POSITIVE_DURATION.where(time -> time.toDays() <= 365, "at most 365d"),
                    "How long to run cycles. Under `long`, 1h unless `cycles` is set.")
            .insteadOf(CYCLES);
    public static final Key<Long> WARM_UP = Key.of(
            "warm-up",
            Types.wholeNumber(0, 1_000_000_000_000L),
            "Cycles before the first sample. By default a tenth of the run, and at most 200.");
    public static final Key<Duration> OVERTIME = Key.of(
            "overtime",
            Types.DURATION,
            "How much longer it may run to tell a leak from a cache. By default as long as the run took, from 5 s to"
                    + " 1 min.");
    public static final Key<Long> MAX_GROWTH = Key.of(
                    "max-growth", Types.SIZE, "What a service's resident memory may gain after warm-up.")
            .orElse("100MiB");
    public static final Key<Long> MUST_CATCH = Key.of(
            "must-catch",
            Types.SIZE.where(bytes -> bytes > 0, "more than zero"),
            "Void if a leak of this many bytes a cycle would still pass.");
    public static final Key<Long> PID = Key.of(
            "pid", Types.wholeNumber(1, Integer.MAX_VALUE), "A running process to watch, in place of `service`.");

    public static final Key<List<Integer>> STATUS = Key.of(
            "status",
            Types.listOf(Types.integer(100, 599)),
            "The statuses that count as served. By default, below 400.");
    public static final Key<Map<String, CommandLine>> GAUGES = Key.of(
            "gauges",
            Types.mapOf(Types.COMMAND),
            "Commands, by name, that print a number which must not keep growing.");
    public static final Key<Map<String, CommandLine>> RETURNS_EACH_CYCLE = Key.of(
            "returns-each-cycle",
            Types.mapOf(Types.COMMAND),
            "Gauges that must return to their first value after each cycle.");
    public static final Key<Map<String, CommandLine>> RETURNS_AT_END = Key.of(
            "returns-at-end", Types.mapOf(Types.COMMAND), "Gauges that must return to their first value at the end.");
    public static final Key<Duration> SETTLE_WITHIN = Key.of(
                    "settle-within",
                    Types.DURATION,
                    "How long futures have to complete, gauges to return, and a client to reconnect.")
            .orElse("5s");
    public static final Key<Duration> CYCLE_TIMEOUT = Key.of(
                    "cycle-timeout", Types.POSITIVE_DURATION, "A cycle that takes longer is a finding.")
            .orElse("20s");
    public static final Key<Duration> OUTAGE = Key.of(
                    "outage", Types.DURATION, "In Java: the longest that churn keeps a connection cut.")
            .orElse("10ms");
    public static final Key<Boolean> IN_PLACE = Key.of(
            "in-place",
            Types.FLAG,
            "In Java: runs in the test's own JVM. By default, only in a test with a class fixture.");
    public static final Key<Boolean> HEAP_DUMP = Key.of(
                    "heap-dump", Types.FLAG, "Keeps the heap dump of a leak. No secret in it is masked.")
            .orElse("false");

    public static final Key<Boolean> RECONNECTS = Key.code("reconnects");

    /** Set when the cycle is given a way to register futures, and so is expected to. */
    public static final Key<Boolean> SETTLING = Key.code("settling");

    @Override
    public Description describe() {
        return new Description(
                "soak",
                "When a cycle is repeated, does anything grow, and does everything settle?",
                "--class com.acme.Sessions --classpath target/classes",
                List.of(
                        URL,
                        CYCLE,
                        CLASS,
                        JavaKeys.CLASSPATH,
                        JavaKeys.JVM_OPTIONS,
                        JavaKeys.SUBJECT,
                        CYCLES,
                        DURATION,
                        WARM_UP,
                        OVERTIME,
                        MAX_GROWTH,
                        MUST_CATCH,
                        PID,
                        RequestKeys.METHOD,
                        RequestKeys.HEADERS,
                        RequestKeys.BODY,
                        STATUS,
                        RequestKeys.JOURNEY,
                        RequestKeys.CSV,
                        LoginKeys.LOGIN,
                        RequestKeys.CA,
                        GAUGES,
                        RETURNS_EACH_CYCLE,
                        RETURNS_AT_END,
                        SETTLE_WITHIN,
                        CYCLE_TIMEOUT,
                        OUTAGE,
                        IN_PLACE,
                        HEAP_DUMP));
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        new SoakValidation(settings).run(hosts);
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        Duration slack = Duration.ofMinutes(10);
        if (profile == Profile.LONG && settings.has(CYCLES)) {
            return Duration.ofDays(1);
        }
        return SoakPlan.duration(settings, profile)
                .map(time -> time.multipliedBy(2).plus(slack))
                .orElse(slack);
    }

    @Override
    public boolean measures() {
        return true;
    }

    @Override
    public Experiment<?> experiment(CheckContext context) throws IOException, InterruptedException {
        return new SoakExperiment(context);
    }

    static boolean isOfService(Settings settings) {
        return settings.has(URL) || settings.has(CYCLE);
    }
}
