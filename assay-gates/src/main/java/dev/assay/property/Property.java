package dev.assay.property;

import static dev.assay.internal.builder.Builders.adding;
import static dev.assay.internal.builder.Builders.initialise;
import static dev.assay.internal.builder.Builders.putting;
import static dev.assay.internal.builder.Builders.with;

import dev.assay.Check;
import dev.assay.gen.Gen;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.classpath.JavaKeys;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.property.internal.CaseArguments;
import dev.assay.property.internal.CaseLabels;
import dev.assay.property.internal.PropertyDefinition;
import dev.assay.property.internal.PropertyGate;
import dev.assay.property.internal.laws.FunctionLaws;
import dev.assay.property.internal.laws.ThreadSafetyLaw;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A check that something holds for all generated values. It is void unless it catches a fault planted in its subject. */
public final class Property extends Check<Property> {
    /** A test of one value, which fails by throwing. */
    @FunctionalInterface
    public interface Body<A> {
        void test(A value) throws Throwable;
    }

    @FunctionalInterface
    public interface Body2<A, B> {
        void test(A first, B second) throws Throwable;
    }

    @FunctionalInterface
    public interface Body3<A, B, C> {
        void test(A first, B second, C third) throws Throwable;
    }

    /** A function that may throw. */
    @FunctionalInterface
    public interface Call<A, R> {
        R apply(A value) throws Throwable;
    }

    @FunctionalInterface
    public interface Call2<A, B, R> {
        R apply(A first, B second) throws Throwable;
    }

    private Property(Settings settings) {
        initialise(this, new PropertyGate(), settings);
    }

    public static <A> Property forAll(Gen<A> gen, Body<? super A> body) {
        return of(PropertyDefinition.of(gen, body::test));
    }

    public static <A, B> Property forAll(Gen<A> first, Gen<B> second, Body2<? super A, ? super B> body) {
        return of(PropertyDefinition.of(
                List.of(Builders.generatorOf(first), Builders.generatorOf(second)),
                values -> body.test(values.at(0), values.at(1))));
    }

    public static <A, B, C> Property forAll(
            Gen<A> first, Gen<B> second, Gen<C> third, Body3<? super A, ? super B, ? super C> body) {
        return of(PropertyDefinition.of(
                List.of(Builders.generatorOf(first), Builders.generatorOf(second), Builders.generatorOf(third)),
                values -> body.test(values.at(0), values.at(1), values.at(2))));
    }

    /** Needs no assertion. Its control is a throw planted in the subject. */
    public static <A> Property neverThrows(Gen<A> gen, Body<? super A> body) {
        return of(PropertyDefinition.of(gen, body::test).as(PropertyDefinition.Kind.NEVER_THROWS));
    }

    /** Decoding an encoded value gives that value. */
    public static <T, E> Property roundTrip(
            Gen<T> gen, Call<? super T, E> encode, Call<? super E, ? extends T> decode) {
        return of(FunctionLaws.roundTrip(gen, encode::apply, decode::apply));
    }

    /** Encoding, decoding and encoding again gives the first encoding, byte for byte or char for char. */
    public static <T, E> Property exactRoundTrip(
            Gen<T> gen, Call<? super T, E> encode, Call<? super E, ? extends T> decode) {
        return of(FunctionLaws.exactRoundTrip(gen, encode::apply, decode::apply));
    }

    /** Applying the function twice gives what applying it once does. */
    public static <T> Property idempotent(Gen<T> gen, Call<T, T> function) {
        return of(FunctionLaws.idempotent(gen, function::apply));
    }

    /** The function gives the same result for a list in any order. */
    public static <T> Property orderIndependent(Gen<List<T>> gen, Call<List<T>, ?> function) {
        return of(FunctionLaws.orderIndependent(gen, function::apply));
    }

    /** The subject gives what the reference gives, and throws the same type of exception where that throws. */
    public static <T> Property agrees(Gen<T> gen, Call<? super T, ?> subject, Call<? super T, ?> reference) {
        return of(FunctionLaws.agrees(gen, subject::apply, reference::apply));
    }

    /** Sixteen threads that share one object get the results that one thread gets. It runs 128 cases by default. */
    public static <S, T> Property threadSafe(Callable<S> create, Gen<T> gen, Call2<? super S, ? super T, ?> call) {
        return of(ThreadSafetyLaw.claim(create, gen, call::apply)).cases(ThreadSafetyLaw.CASES);
    }

    /** Every sequence of the model's commands passes their assertions. It is void if a command never runs. */
    public static Property follows(Model<?, ?> model) {
        Property property = of(model.machine().claim());
        for (String command : model.machine().names()) {
            property = property.cover(command, 0);
        }
        return property;
    }

    /** Inside a body: discards the case unless the condition holds. */
    public static void assume(boolean condition) {
        if (!condition) {
            throw new Discard("an assumption did not hold");
        }
    }

    /** Inside a body: counts the case under a label, for the report and for {@link #cover}. */
    public static void label(String label) {
        CaseLabels.mark("", label);
    }

    /** Makes the check void unless this share of the cases, from 0 to 1, and at least one, have the {@link #label}. */
    public Property cover(String label, double share) {
        return putting(this, PropertyGate.COVER, label, share);
    }

    /** A value to try before any is generated. */
    public Property example(@Nullable Object value) {
        return withExample(new CaseArguments(Collections.singletonList(value)));
    }

    public Property example(@Nullable Object first, @Nullable Object second) {
        return withExample(new CaseArguments(Arrays.asList(first, second)));
    }

    public Property example(@Nullable Object first, @Nullable Object second, @Nullable Object third) {
        return withExample(new CaseArguments(Arrays.asList(first, second, third)));
    }

    public Property cases(int count) {
        return with(this, PropertyGate.CASES, count);
    }

    /** How long one case may take before it is a finding. */
    public Property hangLimit(Duration limit) {
        return with(this, PropertyGate.HANG_LIMIT, limit);
    }

    /** How long to spend on making a failure smaller. */
    public Property shrinkLimit(Duration limit) {
        return with(this, PropertyGate.SHRINK_LIMIT, limit);
    }

    /** Tries every mutant, and makes the check void unless it catches this share of them, from 0 to 1. */
    public Property mustCatch(double share) {
        return with(this, PropertyGate.MUST_CATCH, share);
    }

    /** Tries every mutant, and reports the share caught and the survivors. */
    public Property allMutants() {
        return with(this, PropertyGate.ALL_MUTANTS, true);
    }

    /** After the random cases, lets coverage guide a search for this long. */
    public Property guided(Duration duration) {
        return with(this, PropertyGate.GUIDED, duration);
    }

    /** The same, for a number of cases, which makes the search repeatable. */
    public Property guided(int cases) {
        return with(this, PropertyGate.GUIDED_CASES, cases);
    }

    /** The packages or classes in which to plant mutants. */
    public Property subject(String... names) {
        return adding(this, JavaKeys.SUBJECT, List.of(names));
    }

    public Property subject(Class<?> type) {
        return subject(type.getName());
    }

    /** The tracked folder of past findings. */
    public Property findings(Path folder) {
        return with(this, CommonKeys.FINDINGS, folder);
    }

    public Property jvmOptions(String... options) {
        return adding(this, JavaKeys.JVM_OPTIONS, List.of(options));
    }

    /**
     * Stays on the test's thread, for a test that should not be run again in a worker. It then gets mutants only with
     * {@code subject} and {@code disposable}.
     */
    public Property inPlace() {
        return with(this, PropertyGate.IN_PLACE, true);
    }

    private Property withExample(CaseArguments values) {
        return adding(this, PropertyGate.EXAMPLES, List.of(values));
    }

    private static Property of(PropertyDefinition claim) {
        return new Property(Settings.NONE.with(PropertyGate.CLAIM, claim));
    }
}
