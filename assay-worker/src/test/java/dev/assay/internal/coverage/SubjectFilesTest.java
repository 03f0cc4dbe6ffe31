package dev.assay.internal.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class SubjectFilesTest {
    private static byte[] jar(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] emptyClass(String name) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        return writer.toByteArray();
    }

    @Test
    void findsTheSubjectInAFatJarAndInTheJarsInsideIt(@TempDir Path temp) throws IOException {
        Path fat = Files.write(
                temp.resolve("fat.jar"),
                jar(Map.of(
                        "BOOT-INF/classes/com/acme/Shop.class", emptyClass("com/acme/Shop"),
                        "BOOT-INF/classes/com/acmeish/Other.class", emptyClass("com/acmeish/Other"),
                        "shaded/com/acme/Copy.class", emptyClass("shaded/com/acme/Copy"),
                        "BOOT-INF/lib/core.jar",
                                jar(Map.of("com/acme/core/Price.class", emptyClass("com/acme/core/Price"))))));
        List<String> found = new ArrayList<>();
        new SubjectFiles(name -> name.startsWith("com.acme."), (name, bytes) -> found.add(name)).read(fat);
        assertThat(found).containsExactlyInAnyOrder("com.acme.Shop", "com.acme.core.Price");
    }
}
