package dev.assay.fuzz.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.experiment.Inconclusive;
import dev.assay.fuzz.Stages;
import dev.assay.internal.classpath.MethodFinder;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JazzerTargetClassTest {
    private final JazzerTargetClass targets = new JazzerTargetClass(MethodFinder.load(Targets.class.getName()));

    public static final class Targets {
        public static void fuzzerInitialize(String... arguments) {
            if (arguments.length == 0) {
                throw new IllegalStateException("no arguments");
            }
        }

        public static void clears(byte[] input) {
            input[0] = 0;
        }

        public static Stages<Integer> staged() {
            return Stages.of("text", Arrays::toString).then("length", String::length);
        }

        public static boolean verdict(byte[] input) {
            return input.length > 0;
        }

        public static CompletableFuture<byte[]> later(byte[] input) {
            return CompletableFuture.completedFuture(input);
        }

        public static void twice(byte[] input) {}

        public static void twice(String input) {}

        public void instance(byte[] input) {}
    }

    @Test
    void runsAMethodThatTakesBytes() throws Throwable {
        byte[] input = {7};

        targets.target("clears").code().run(input, thrown -> false, stage -> {});

        assertThat(input).containsExactly(0);
    }

    @Test
    void readsStagesFromAMethodThatReturnsThem() {
        assertThat(targets.target("staged").stages()).containsExactly("text", "length");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        verdict  | returns boolean, which nothing would read
        later    | returns CompletableFuture
        twice    | has two methods named twice
        instance | has no @FuzzTest, or static method that takes an input
        absent   | named 'absent'
        """)
    void refusesATargetWhoseFailuresCouldGoUnseen(String method, String reason) {
        assertThatThrownBy(() -> targets.target(method))
                .isInstanceOf(Inconclusive.class)
                .hasMessageContaining(reason);
    }

    @Test
    void voidWhenTheInitialiserThrows() {
        assertThatThrownBy(targets::initialise).isInstanceOf(Inconclusive.class).hasMessageContaining("no arguments");
    }
}
