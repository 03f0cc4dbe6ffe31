package dev.assay.soak;

import static dev.assay.internal.builder.Builders.adding;
import static dev.assay.internal.builder.Builders.copy;
import static dev.assay.internal.builder.Builders.initialise;
import static dev.assay.internal.builder.Builders.lineOf;
import static dev.assay.internal.builder.Builders.putting;
import static dev.assay.internal.builder.Builders.settingsOf;
import static dev.assay.internal.builder.Builders.with;
import static java.util.Objects.requireNonNull;

import dev.assay.Check;
import dev.assay.Command;
import dev.assay.Login;
import dev.assay.Step;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.keys.LoginKeys;
import dev.assay.internal.keys.RequestKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.soak.internal.SoakGate;
import dev.assay.soak.internal.cycle.CycleBody;
import dev.assay.soak.internal.cycle.CycleCode;
import dev.assay.soak.internal.cycle.UserGauge;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A check that repeats a cycle and names what grows. */
public final class Soak extends Check<Soak> {
    /** A cycle that gives no value. */
    public interface Action {
        void run() throws Throwable;
    }

    /** A cycle that registers futures. */
    public interface Body {
        void run(Cycle cycle) throws Throwable;
    }

    private record NumberedCycle(long number, Consumer<Future<?>> futures) implements Cycle {
        @Override
        public void register(Future<?> future) {
            futures.accept(future);
        }
    }

    private Soak(Settings settings) {
        initialise(this, new SoakGate(), settings);
    }

    /** Watches the JVM that runs the cycle: its objects, threads, descriptors, direct memory and class loaders. */
    public static Soak of(Action cycle) {
        requireNonNull(cycle, "cycle");
        return new Soak(Settings.NONE.with(CycleCode.BODY, (number, futures) -> cycle.run()));
    }

    /** The same for a cycle that gives a value, which is dropped. */
    public static Soak of(Callable<?> cycle) {
        requireNonNull(cycle, "cycle");
        return new Soak(Settings.NONE.with(CycleCode.BODY, (number, futures) -> cycle.call()));
    }

    /** The same for a cycle that registers futures, each of which must complete. */
    public static Soak settling(Body cycle) {
        requireNonNull(cycle, "cycle");
        CycleBody body = (number, futures) -> cycle.run(new NumberedCycle(number, futures));
        return new Soak(Settings.NONE.with(CycleCode.BODY, body).with(SoakGate.SETTLING, true));
    }

    /** Watches the {@link #service}, with one request on a new connection as the cycle. */
    public static Soak url(String url) {
        return new Soak(Settings.NONE.with(SoakGate.URL, new Template(url)));
    }

    /** Watches the {@link #service}, with a command as the cycle. */
    public static Soak command(Command cycle) {
        return new Soak(Settings.NONE.with(SoakGate.CYCLE, lineOf(cycle)));
    }

    /** Adds a step to the journey, which then is the cycle. Its path follows that of the {@link #url}. */
    public Soak step(String name, Step step) {
        return putting(this, RequestKeys.JOURNEY, name, settingsOf(step));
    }

    /** Rows that take turns to fill the journey's blanks. The first line names the columns. */
    public Soak csv(Path file) {
        return with(this, RequestKeys.CSV, file);
    }

    /** Logs in before the first cycle, in place of the service's login. */
    public Soak login(Login login) {
        return with(this, LoginKeys.LOGIN, settingsOf(login));
    }

    /** Trusts the certificates in a PEM file, in place of the JDK's. */
    public Soak ca(Path file) {
        return with(this, RequestKeys.CA, file);
    }

    /** How many cycles to run, warm-up included. More follow if something seems to grow, and for the control. */
    public Soak cycles(long count) {
        return copy(this, settingsOf(this).without(SoakGate.DURATION).with(SoakGate.CYCLES, count));
    }

    /** Runs for a time, in place of a number of cycles. */
    public Soak duration(Duration time) {
        return copy(this, settingsOf(this).without(SoakGate.CYCLES).with(SoakGate.DURATION, time));
    }

    /** How many cycles run before the first sample. */
    public Soak warmUp(long cycles) {
        return with(this, SoakGate.WARM_UP, cycles);
    }

    /** How much longer it may run to tell a leak from a cache that is still filling. */
    public Soak overtime(Duration limit) {
        return with(this, SoakGate.OVERTIME, limit);
    }

    /** A cycle that takes longer is a finding. */
    public Soak cycleTimeout(Duration limit) {
        return with(this, SoakGate.CYCLE_TIMEOUT, limit);
    }

    /** What a service's resident memory may gain after warm-up, in bytes. */
    public Soak maxGrowth(long bytes) {
        return with(this, SoakGate.MAX_GROWTH, bytes);
    }

    /** Makes the check void if a leak of this many bytes a cycle would still pass. */
    public Soak mustCatch(long bytesPerCycle) {
        return with(this, SoakGate.MUST_CATCH, bytesPerCycle);
    }

    /** A number that may level off, but must not keep growing. */
    public Soak gauge(String name, LongSupplier gauge) {
        return gauge(name, gauge, UserGauge.Rule.DOES_NOT_GROW);
    }

    /** A number that must return, after each cycle, to what it was before the first. */
    public Soak returnsEachCycle(String name, LongSupplier gauge) {
        return gauge(name, gauge, UserGauge.Rule.RETURNS_AFTER_EACH_CYCLE);
    }

    /** A number that must return, after the last planned cycle, to what it was before the first. */
    public Soak returnsAtEnd(String name, LongSupplier gauge) {
        return gauge(name, gauge, UserGauge.Rule.RETURNS_AT_END);
    }

    /** How long futures have to complete, gauges to return, and a client to reconnect. */
    public Soak settleWithin(Duration limit) {
        return with(this, SoakGate.SETTLE_WITHIN, limit);
    }

    /** Lets a cycle throw, or a future complete with, this error or a subclass. Call it once for each. */
    public Soak allowing(Class<? extends Throwable> error) {
        return adding(this, CycleCode.ALLOWED, List.of(error));
    }

    /** Cuts the relay once in each cycle and restores it, on a seeded schedule. Settling starts once it is restored. */
    public Soak churn(Churn relay) {
        return with(this, CycleCode.CHURN, relay.route());
    }

    /** The longest that {@link #churn} keeps the relay cut. */
    public Soak outage(Duration longest) {
        return with(this, SoakGate.OUTAGE, longest);
    }

    /** Requires a new connection through the {@link #churn} relay after each outage. */
    public Soak reconnects() {
        return with(this, SoakGate.RECONNECTS, true);
    }

    /** Runs in the test's own JVM and not in a worker. */
    public Soak inPlace() {
        return with(this, SoakGate.IN_PLACE, true);
    }

    /** The packages or classes under test. A soak that runs in place then plants its leak there. */
    public Soak subject(String... names) {
        return adding(this, JavaKeys.SUBJECT, List.of(names));
    }

    /** Watches a process that is running already, in place of a service. */
    public Soak pid(long pid) {
        return with(this, SoakGate.PID, pid);
    }

    /** Options for the worker JVM. */
    public Soak jvmOptions(String... options) {
        return adding(this, JavaKeys.JVM_OPTIONS, List.of(options));
    }

    /** Keeps the heap dump of a leak in the run folder. No secret in it is masked. */
    public Soak heapDump() {
        return with(this, SoakGate.HEAP_DUMP, true);
    }

    private Soak gauge(String name, LongSupplier gauge, UserGauge.Rule rule) {
        return adding(this, CycleCode.GAUGES, List.of(new UserGauge(name, gauge::getAsLong, rule)));
    }
}
