package dev.assay.internal.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.experiment.Control;
import dev.assay.internal.text.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An engine with no process. Its target is a function of the input's text, and its fuzzer hands over what it is told. */
final class FakeEngine implements FuzzEngine, FuzzerProcess {
    final List<Crash> suspects = new ArrayList<>();
    final List<Boolean> tearDowns = new ArrayList<>();
    BiFunction<String, SingleInputRun, @Nullable Crash> target = (input, run) -> null;
    final List<String> learnt = new ArrayList<>();
    final List<String> skipped = new ArrayList<>();
    long nanos = 1_000;
    Optional<Crash> atTheEnd = Optional.empty();

    static Crash crash(Crash.Kind kind, String cause, String input) {
        return Crash.of(kind, cause, cause, "", input.getBytes(ISO_8859_1));
    }

    @Override
    public SingleInputRun.Answer run(SingleInputRun run) {
        return new SingleInputRun.Answer(target.apply(new String(run.input().bytes(), ISO_8859_1), run), nanos);
    }

    @Override
    public Optional<Crash> finishRuns(boolean tearDown) {
        tearDowns.add(tearDown);
        return atTheEnd;
    }

    @Override
    public void skipHangsIn(String method) {
        skipped.add(method);
    }

    @Override
    public FuzzerProcess mutate(Plan plan) throws IOException {
        for (String input : learnt) {
            Files.writeString(plan.corpus().resolve(Hashes.hex(input, 8)), input);
        }
        return this;
    }

    @Override
    public Control<FuzzObservation> control(List<byte[]> inputs) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Progress poll(Duration patience) {
        return new Progress(State.DONE, suspects, 100, 1);
    }

    @Override
    public void stop() {}

    @Override
    public void close() {}
}
