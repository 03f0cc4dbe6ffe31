package dev.assay.internal.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

class JacocoArtefactsTest {
    private static final int MAJOR_VERSION_AT = 7;

    static final class Sample {
        static int sign(int value, boolean[] seen) {
            seen[3] = true;
            return value < 10 ? -1 : value + 2;
        }
    }

    private static byte[] sample(int release) throws IOException {
        try (InputStream in = Sample.class.getResourceAsStream("JacocoArtefactsTest$Sample.class")) {
            byte[] bytes = in.readAllBytes();
            bytes[MAJOR_VERSION_AT] = (byte) (44 + release);
            return bytes;
        }
    }

    private static byte[] probed(byte[] original) throws IOException {
        return new Instrumenter(new OfflineInstrumentationAccessGenerator()).instrument(original, "Sample");
    }

    private static List<MutationOperator> mutants(byte[] classFile) {
        return ClassMutator.probing(classFile).mutants().stream()
                .map(Mutant::operator)
                .toList();
    }

    private static List<String> members(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
        return List.of(
                type.fields.stream().map(field -> field.name).toList().toString(),
                type.methods.stream().map(method -> method.name).toList().toString());
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 17})
    void itsProbesGetNoMutants(int release) throws IOException {
        assertThat(mutants(probed(sample(release))))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(mutants(sample(release)));
    }

    @Test
    void aReplacementGetsTheMembersThatItAdded() throws IOException {
        byte[] loaded = probed(sample(8));

        assertThat(members(JacocoArtefacts.withMembersOf(loaded, sample(8))))
                .isEqualTo(members(loaded))
                .isNotEqualTo(members(sample(8)));
    }
}
