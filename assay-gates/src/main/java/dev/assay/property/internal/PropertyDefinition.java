package dev.assay.property.internal;

import dev.assay.gen.Gen;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.classpath.ReachableCode;
import dev.assay.internal.classpath.SubjectClasses;
import dev.assay.internal.mutation.MutationOperator;
import dev.assay.internal.threads.UncaughtExceptions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a property says.
 *
 * @param declaredIn the methods that were running when it was made, where the search for constants starts
 */
public record PropertyDefinition(
        Generator<CaseArguments> arguments,
        int arity,
        ThrowingFunctions.Body<CaseArguments> body,
        Kind kind,
        List<ReachableCode.Member> declaredIn) {
    /** How it can fail, which decides the faults that it is given to catch. */
    public enum Kind {
        ASSERTS,
        /** It may also fail by returning false. */
        PREDICATE,
        LAW,
        /** A law that most steady faults keep, since the second application undoes what the first did wrong. */
        IDEMPOTENT,
        NEVER_THROWS,
        /** It compares the subject with itself. */
        CONSISTENT,
        /** The same, across threads, so that a failure need not repeat. */
        CONCURRENT;

        Set<MutationOperator> operators() {
            return switch (this) {
                case ASSERTS, PREDICATE -> steadyAnd(MutationOperator.THROW);
                case LAW -> MutationOperator.STEADY;
                case IDEMPOTENT -> steadyAnd(MutationOperator.RESULT_ERRATIC);
                case NEVER_THROWS -> Set.of(MutationOperator.THROW);
                case CONSISTENT, CONCURRENT -> Set.of(MutationOperator.RESULT_ERRATIC);
            };
        }

        private static Set<MutationOperator> steadyAnd(MutationOperator other) {
            return Stream.concat(MutationOperator.STEADY.stream(), Stream.of(other))
                    .collect(Collectors.toSet());
        }
    }

    public static <A> PropertyDefinition of(Gen<A> gen, ThrowingFunctions.Body<? super A> body) {
        return of(List.of(Builders.generatorOf(gen)), values -> body.test(values.at(0)));
    }

    public static PropertyDefinition of(List<Generator<?>> gens, ThrowingFunctions.Body<CaseArguments> body) {
        Generator<?>[] each = gens.toArray(Generator<?>[]::new);
        Generator<CaseArguments> arguments = new Generator<>(
                source -> {
                    @Nullable Object[] values = new Object[each.length];
                    for (int index = 0; index < values.length; index++) {
                        values[index] = source.draw(each[index]);
                    }
                    return new CaseArguments(Arrays.asList(values));
                },
                "arguments");
        return new PropertyDefinition(arguments, gens.size(), body, Kind.ASSERTS, callers());
    }

    public PropertyDefinition as(Kind other) {
        return new PropertyDefinition(arguments, arity, body, other, declaredIn);
    }

    /** The same, but a case also fails if an exception has ended one of the subject's threads. */
    PropertyDefinition failingOn(UncaughtExceptions uncaught) {
        ThrowingFunctions.Body<CaseArguments> watched = values -> {
            try {
                body.test(values);
            } catch (Discard discard) {
                throw discard;
            } catch (Throwable own) {
                // Left where it is, it would be blamed on the next case.
                throw Objects.requireNonNullElse(uncaught.take(), own);
            }
            Throwable elsewhere = uncaught.take();
            if (elsewhere != null) {
                throw elsewhere;
            }
        };
        return new PropertyDefinition(arguments, arity, watched, kind, declaredIn);
    }

    /** The same, but an assertion fails once the body has run. */
    PropertyDefinition thenFailing() {
        ThrowingFunctions.Body<CaseArguments> failing = values -> {
            body.test(values);
            throw new AssertionError("planted by Assay");
        };
        return new PropertyDefinition(arguments, arity, failing, kind, declaredIn);
    }

    private static List<ReachableCode.Member> callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> frame.getClassName().startsWith("dev.assay.property."))
                        .takeWhile(frame -> !SubjectClasses.isTooling(frame.getClassName()))
                        .map(frame -> new ReachableCode.Member(frame.getClassName(), frame.getMethodName()))
                        .toList());
    }
}
