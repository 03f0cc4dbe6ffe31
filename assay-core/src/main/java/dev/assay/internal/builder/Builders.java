package dev.assay.internal.builder;

import dev.assay.Check;
import dev.assay.Command;
import dev.assay.Login;
import dev.assay.RequestBuilder;
import dev.assay.Service;
import dev.assay.experiment.Custom;
import dev.assay.experiment.Experiment;
import dev.assay.gen.Gen;
import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.gate.CheckDefinition;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads and changes the settings of the public builders, which keep them private so that the API shows none. */
public final class Builders {
    private static final Key<Gate> GATE = Key.internal("gate");
    private static final PrivateField<Settings> OF_CHECK = new PrivateField<>(Check.class, "settings", Settings.class);
    private static final PrivateField<Settings> OF_SERVICE =
            new PrivateField<>(Service.class, "settings", Settings.class);

    private static final PrivateField<Settings> OF_LOGIN = new PrivateField<>(Login.class, "settings", Settings.class);
    private static final PrivateField<Settings> OF_REQUEST =
            new PrivateField<>(RequestBuilder.class, "settings", Settings.class);
    private static final PrivateField<?> OF_GEN = new PrivateField<>(Gen.class, "generator", Generator.class);
    private static final PrivateField<?> OF_CUSTOM = new PrivateField<>(Custom.class, "experiment", Experiment.class);
    private static final PrivateField<CommandLine> OF_COMMAND =
            new PrivateField<>(Command.class, "line", CommandLine.class);

    private Builders() {}

    /** For a builder's constructor. */
    public static void initialise(Check<?> check, Gate gate, Settings settings) {
        OF_CHECK.set(check, settings.with(GATE, gate));
    }

    public static <C extends Check<C>, T> C with(Check<C> check, Key<T> key, T value) {
        return copy(check, settingsOf(check).with(key, value));
    }

    public static <C extends Check<C>, T> C adding(Check<C> check, Key<List<T>> key, List<? extends T> more) {
        return copy(check, settingsOf(check).adding(key, more));
    }

    public static <C extends Check<C>, T> C putting(Check<C> check, Key<Map<String, T>> key, String name, T value) {
        return copy(check, settingsOf(check).putting(key, name, value));
    }

    /** A check of the same gate with other settings. */
    public static <C extends Check<C>> C copy(Check<C> check, Settings settings) {
        // Each method of a check returns a copy, and this one needs no argument.
        C copy = check.optIn();
        OF_CHECK.set(copy, OF_CHECK.get(check).only(GATE).overlaid(settings));
        return copy;
    }

    public static Settings settingsOf(Check<?> check) {
        return OF_CHECK.get(check).without(GATE);
    }

    public static Settings settingsOf(Service service) {
        return OF_SERVICE.get(service);
    }

    public static Settings settingsOf(Login login) {
        return OF_LOGIN.get(login);
    }

    public static Settings settingsOf(RequestBuilder<?> request) {
        return OF_REQUEST.get(request);
    }

    /** Gives settings to a request that has just been made. */
    public static <R extends RequestBuilder<R>> R holding(R request, Settings settings) {
        OF_REQUEST.set(request, settings);
        return request;
    }

    @SuppressWarnings("unchecked") // A Gen holds a generator of its own type.
    public static <T> Generator<T> generatorOf(Gen<T> gen) {
        return (Generator<T>) OF_GEN.get(gen);
    }

    /** Derives as {@code Gen.of} does, but asks the rule first about each type. It is given the way to derive others. */
    public static Gen<?> derive(
            TypeUse type, String name, BiFunction<TypeUse, Function<TypeUse, Gen<?>>, Optional<Gen<?>>> rule) {
        try {
            Method byRule = Class.forName(Gen.class.getPackageName() + ".Derivation")
                    .getDeclaredMethod("byRule", TypeUse.class, String.class, BiFunction.class);
            byRule.setAccessible(true);
            return (Gen<?>) byRule.invoke(null, type, name, rule);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
        }
    }

    public static CommandLine lineOf(Command command) {
        return OF_COMMAND.get(command);
    }

    public static CheckDefinition definitionOf(Check<?> check, String defaultName) {
        String name = settingsOf(check).find(CommonKeys.NAME).orElse(defaultName);
        Settings settings = settingsOf(check).at(name);
        return check instanceof Custom custom
                ? new CheckDefinition(name, new CustomGate(), settings.with(CustomGate.EXPERIMENT, (Experiment<?>)
                        OF_CUSTOM.get(custom)))
                : new CheckDefinition(name, OF_CHECK.get(check).get(GATE), settings);
    }
}
