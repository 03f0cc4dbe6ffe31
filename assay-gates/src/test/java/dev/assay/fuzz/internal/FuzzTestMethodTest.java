package dev.assay.fuzz.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FuzzTestMethodTest {
    static class Plain {
        @BeforeEach
        void setUp() {}

        void test(byte[] input) {}

        @EnabledOnOs(OS.MAC)
        void conditional(byte[] input) {}
    }

    static class Injected {
        @TempDir
        Path folder;
    }

    static class Resolved extends Plain {
        @BeforeEach
        void named(TestInfo info) {}
    }

    private static Optional<String> obstacle(Class<?> type, String method) throws NoSuchMethodException {
        return FuzzTestMethod.needsJupiter(type, Plain.class.getDeclaredMethod(method, byte[].class));
    }

    @Test
    void aTestThatOnlyJupiterCouldSetUpIsNamedAsSuch() throws NoSuchMethodException {
        assertThat(obstacle(Plain.class, "test")).isEmpty();
        assertThat(obstacle(Plain.class, "conditional")).contains("it uses an extension of JUnit's");
        assertThat(obstacle(Injected.class, "test")).contains("it uses an extension of JUnit's");
        assertThat(obstacle(Resolved.class, "test")).contains("named takes parameters");
    }
}
