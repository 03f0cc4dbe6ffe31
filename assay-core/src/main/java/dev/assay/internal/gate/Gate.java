package dev.assay.internal.gate;

import dev.assay.experiment.Experiment;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** A kind of check. Gates register through {@link ServiceLoader}, so making one must be cheap. */
public interface Gate {
    /**
     * A gate as users meet it.
     *
     * @param question what a check of this kind answers
     * @param example the flags of a one-check command
     * @param keys its own keys, beyond {@link CommonKeys#ALL}
     */
    record Description(String name, String question, String example, List<Key<?>> keys) {}

    Description describe();

    /**
     * Refuses settings that do not go together. It runs before any check starts.
     *
     * @throws UsageException at the key that is wrong
     */
    default void validate(Settings settings, AllowedHosts hosts) {}

    /**
     * Refuses valid settings that name what the check's folder lacks. It runs before any check starts, but not for one
     * whose {@code before} step may still supply that.
     *
     * @throws UsageException at the key that is wrong
     */
    default void validateIn(Path directory, Settings settings) {}

    /** How long all of a check's controls may take together. It is asked after the real run. */
    default Duration controlTime(Settings settings, Duration realRun) {
        return Collections.max(List.of(Duration.ofSeconds(20), realRun.multipliedBy(3)));
    }

    /** The limit on the real run, and then on each fault, when the user gives no {@code timeout}. */
    default Duration defaultTimeout(Settings settings, Profile profile) {
        return Duration.ofMinutes(10);
    }

    /** Whether its checks measure, and so must not overlap with another that does, anywhere on this host. */
    default boolean measures() {
        return false;
    }

    /** The fault that the user asked to plant in the real run, such as "5 ms". It marks the result everywhere. */
    default Optional<String> injection(Settings settings) {
        return Optional.empty();
    }

    /** Present if its checks can run on every shard at once. */
    default Optional<Spreading> spreading() {
        return Optional.empty();
    }

    /** The settings with which a check serves the mutation gate as a plain test. It must then start no process. */
    default Optional<Settings> asPlainTest(Settings settings) {
        return Optional.empty();
    }

    /** If the experiment is {@link AutoCloseable}, the runner closes it after the controls. */
    Experiment<?> experiment(CheckContext context) throws Exception;

    default String name() {
        return describe().name();
    }

    default List<Key<?>> allKeys() {
        return Stream.concat(describe().keys().stream(), CommonKeys.ALL.stream())
                .toList();
    }
}
