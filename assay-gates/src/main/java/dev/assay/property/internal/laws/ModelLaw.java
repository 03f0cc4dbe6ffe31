package dev.assay.property.internal.laws;

import dev.assay.gen.Draw;
import dev.assay.gen.Gen;
import dev.assay.internal.text.ValueFormatter;
import dev.assay.property.internal.CaseLabels;
import dev.assay.property.internal.PropertyDefinition;
import dev.assay.property.internal.ThrowingFunctions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The law that a subject follows its model through any sequence of commands. */
public record ModelLaw<S, M>(
        Callable<S> subject,
        Callable<M> model,
        List<Action<S, M, ?>> actions,
        List<ThrowingFunctions.Body2<S, M>> invariants) {
    public static final Object NO_ARGUMENT = new Object();

    private static final int MAX_STEPS = 100;

    /** A kind of command. */
    public record Action<S, M, A>(
            String name, Gen<A> argument, ThrowingFunctions.Body3<S, M, A> body, Predicate<? super M> precondition) {
        Gen<Step<S, M, ?>> steps() {
            return argument.map(value -> new Step<>(this, value));
        }

        Action<S, M, A> when(Predicate<? super M> condition) {
            return new Action<>(name, argument, body, state -> precondition.test(state) && condition.test(state));
        }
    }

    private record Step<S, M, A>(Action<S, M, A> action, A argument) implements ValueFormatter.Own {
        void run(S subject, M model) throws Throwable {
            action.body().test(subject, model, argument);
        }

        @Override
        public String shown() {
            return action.name() + "("
                    + (NO_ARGUMENT.equals(argument) || argument instanceof Draw ? "" : ValueFormatter.of(argument))
                    + ")";
        }
    }

    public <A> ModelLaw<S, M> command(String name, Gen<A> argument, ThrowingFunctions.Body3<S, M, A> body) {
        return new ModelLaw<>(
                subject, model, plus(actions, new Action<>(name, argument, body, state -> true)), invariants);
    }

    public ModelLaw<S, M> when(Predicate<? super M> precondition) {
        requireCommand("when(...) must follow the command that it is for");
        int last = actions.size() - 1;
        return new ModelLaw<>(
                subject, model, plus(actions.subList(0, last), actions.get(last).when(precondition)), invariants);
    }

    public ModelLaw<S, M> invariant(ThrowingFunctions.Body2<S, M> assertion) {
        return new ModelLaw<>(subject, model, actions, plus(invariants, assertion));
    }

    public List<String> names() {
        return actions.stream().map(Action::name).toList();
    }

    public PropertyDefinition claim() {
        requireCommand("a model needs at least one command");
        Gen<Step<S, M, ?>> step = Gen.oneOf(actions.stream().map(Action::steps).toList());
        return PropertyDefinition.of(Gen.lists(step, 0, MAX_STEPS), this::run);
    }

    /** A step whose precondition fails is passed over, so any shorter sequence is a valid one too. */
    private void run(List<Step<S, M, ?>> steps) throws Throwable {
        S real = subject.call();
        try (AutoCloseable resources = real instanceof AutoCloseable closeable ? closeable : () -> {}) {
            M state = model.call();
            checkInvariants(real, state);
            for (Step<S, M, ?> step : steps) {
                if (step.action().precondition().test(state)) {
                    CaseLabels.mark("", step.action().name());
                    step.run(real, state);
                    checkInvariants(real, state);
                }
            }
        }
    }

    private void checkInvariants(S real, M state) throws Throwable {
        for (ThrowingFunctions.Body2<S, M> invariant : invariants) {
            invariant.test(real, state);
        }
    }

    private void requireCommand(String otherwise) {
        if (actions.isEmpty()) {
            throw new IllegalStateException(otherwise);
        }
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
