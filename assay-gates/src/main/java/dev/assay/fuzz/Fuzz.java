package dev.assay.fuzz;

import static dev.assay.internal.builder.Builders.adding;
import static dev.assay.internal.builder.Builders.initialise;
import static dev.assay.internal.builder.Builders.with;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.assay.Check;
import dev.assay.fuzz.internal.FuzzGate;
import dev.assay.fuzz.internal.FuzzInvariants;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.fuzzing.jvm.DataProviderCode;
import dev.assay.internal.fuzzing.jvm.FuzzTarget;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check that fuzzes a target. Whatever the target throws is a finding unless it is {@linkplain #allowing allowed},
 * and so are a hang, running out of memory, and an exit.
 */
public final class Fuzz extends Check<Fuzz> {
    /** Code that takes an input. */
    @FunctionalInterface
    public interface Target {
        void accept(byte[] input) throws Throwable;
    }

    /** Code that takes its values from Jazzer's provider. To write one, depend on {@code com.code-intelligence:jazzer-api}. */
    @FunctionalInterface
    public interface DataTarget {
        void accept(FuzzedDataProvider data) throws Throwable;
    }

    /** A function that may throw anything. */
    @FunctionalInterface
    public interface Step<A, B extends @Nullable Object> {
        B apply(A value) throws Throwable;
    }

    private Fuzz(Settings settings) {
        initialise(this, new FuzzGate(), settings);
    }

    public static Fuzz bytes(Target target) {
        return of(new FuzzTarget(List.of(), (input, allowed, reached) -> target.accept(input)));
    }

    /** A finding shows the values that the target took. */
    public static Fuzz data(DataTarget target) {
        return of(new FuzzTarget(List.of(), new DataProviderCode(data -> target.accept((FuzzedDataProvider) data))));
    }

    /** A target in stages. The report gives the share of inputs that reached each, and one never reached is void. */
    public static Fuzz stages(Stages<?> stages) {
        return of(stages.body);
    }

    /** Whatever is accepted must encode to the same bytes again. Only decoding may throw what is allowed. */
    public static <T> Fuzz reencodes(Step<byte[], T> decode, Step<T, byte[]> encode) {
        return of(FuzzInvariants.reencodes(decode::apply, encode::apply));
    }

    /** Whatever a handler replies must decode. Only the handler may throw what is allowed; null is no reply. */
    public static <R> Fuzz replies(Step<byte[], @Nullable R> handler, Step<R, ?> decodeReply) {
        return of(FuzzInvariants.<R>replies(handler::apply, decodeReply::apply));
    }

    /** Two implementations must give equal results, or both refuse the input by throwing what is allowed. */
    public static Fuzz agree(Step<byte[], ?> first, Step<byte[], ?> second) {
        return of(FuzzInvariants.agree(first::apply, second::apply));
    }

    /** A class that was written for Jazzer, with a static {@code fuzzerTestOneInput} or one {@code @FuzzTest}. */
    public static Fuzz target(Class<?> jazzerTarget) {
        return new Fuzz(Settings.NONE.with(FuzzGate.CLASS, jazzerTarget.getName()));
    }

    /** The same, for a static method of another name, or one of several {@code @FuzzTest}s. */
    public static Fuzz target(Class<?> jazzerTarget, String method) {
        return with(target(jazzerTarget), FuzzGate.METHOD, method);
    }

    /** A binary that was built for libFuzzer, by clang or cargo-fuzz. */
    public static Fuzz libFuzzer(Path binary) {
        return new Fuzz(Settings.NONE.with(FuzzGate.LIBFUZZER, binary));
    }

    /** Exceptions, with their subclasses, that are the subject's documented way to refuse an input. */
    @SafeVarargs
    public final Fuzz allowing(Class<? extends Throwable>... types) {
        List<String> names = new ArrayList<>();
        for (Class<? extends Throwable> type : types) {
            names.add(type.getName());
        }
        return adding(this, FuzzGate.ALLOWING, names);
    }

    /** Mends three mutated inputs in four, such as by fixing a checksum, so that both the check and what it guards run. */
    public Fuzz repair(Step<byte[], byte[]> mend) {
        return with(this, FuzzGate.REPAIR, mend::apply);
    }

    /** A tracked folder of inputs to replay and to start from. */
    public Fuzz corpus(Path folder) {
        return with(this, CommonKeys.CORPUS, folder);
    }

    /** Replaces the tracked folder of findings, which is {@code src/test/resources/assay/NAME}. */
    public Fuzz findings(Path folder) {
        return with(this, CommonKeys.FINDINGS, folder);
    }

    public Fuzz dictionary(Path file) {
        return with(this, FuzzGate.DICTIONARY, file);
    }

    public Fuzz maxLength(int bytes) {
        return with(this, FuzzGate.MAX_LENGTH, (long) bytes);
    }

    /** How many mutated inputs to run. Zero only replays. */
    public Fuzz runs(long count) {
        return with(this, FuzzGate.RUNS, count);
    }

    public Fuzz duration(Duration time) {
        return with(this, FuzzGate.DURATION, time);
    }

    /** How long one input may take. */
    public Fuzz hangLimit(Duration limit) {
        return with(this, FuzzGate.HANG_LIMIT, limit);
    }

    /** Switches the phase that repeats slices of inputs, to find deep recursion. It is on by default. */
    public Fuzz depth(boolean on) {
        return with(this, FuzzGate.DEPTH, on);
    }

    /** How large that phase may make an input. */
    public Fuzz depthLimit(int bytes) {
        return with(this, FuzzGate.DEPTH_LIMIT, (long) bytes);
    }

    /** How many processes mutate at once, sharing a corpus. */
    public Fuzz workers(int count) {
        return with(this, FuzzGate.WORKERS, count);
    }

    /** Switches on Jazzer's detectors of injection, unsafe deserialisation, request forgery and the like. */
    public Fuzz detectors() {
        return with(this, FuzzGate.DETECTORS, true);
    }

    /** The packages or classes under test, where the default would guess wrong. */
    public Fuzz subject(String... packagesOrClasses) {
        return adding(this, JavaKeys.SUBJECT, List.of(packagesOrClasses));
    }

    public Fuzz jvmOptions(String... options) {
        return adding(this, JavaKeys.JVM_OPTIONS, List.of(options));
    }

    private static Fuzz of(FuzzTarget body) {
        return new Fuzz(Settings.NONE.with(FuzzGate.BODY, body));
    }
}
