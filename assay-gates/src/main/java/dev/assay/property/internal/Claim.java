package dev.assay.property.internal;

import dev.assay.gen.Gen;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.mutation.Laboratory;
import dev.assay.internal.mutation.Mentions;
import dev.assay.internal.mutation.Operator;
import dev.assay.property.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a property says.
 *
 * @param declaredIn the methods that were running when it was made, where the search for constants starts
 */
public record Claim(
        Generator<Case> arguments, int arity, Property.Body<Case> body, Kind kind, List<Mentions.Member> declaredIn) {
    /** How it can fail, which decides the faults that it is given to catch. */
    public enum Kind {
        ASSERTS,
        LAW,
        NEVER_THROWS,
        /** It compares the subject with itself. */
        CONSISTENT,
        /** The same, across threads, so that a failure need not repeat. */
        CONCURRENT;

        Set<Operator> operators() {
            return switch (this) {
                case ASSERTS, LAW -> Operator.STEADY;
                case NEVER_THROWS -> Set.of(Operator.THROW);
                case CONSISTENT, CONCURRENT -> Set.of(Operator.RESULT_ERRATIC);
            };
        }
    }

    public static <A> Claim of(Gen<A> gen, Property.Body<? super A> body) {
        return of(List.of(gen), values -> body.test(values.at(0)));
    }

    public static Claim of(List<Generator<?>> gens, Property.Body<Case> body) {
        Generator<Case> arguments = new Generator<>(
                source -> {
                    List<@Nullable Object> values = new ArrayList<>(gens.size());
                    for (Generator<?> gen : gens) {
                        values.add(source.draw(gen));
                    }
                    return new Case(values);
                },
                "arguments");
        return new Claim(arguments, gens.size(), body, Kind.ASSERTS, callers());
    }

    public Claim as(Kind other) {
        return new Claim(arguments, arity, body, other, declaredIn);
    }

    private static List<Mentions.Member> callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> frame.getClassName().startsWith("dev.assay.property."))
                        .takeWhile(frame -> !Laboratory.isTooling(frame.getClassName()))
                        .map(frame -> new Mentions.Member(frame.getClassName(), frame.getMethodName()))
                        .toList());
    }
}
