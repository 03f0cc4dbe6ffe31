package acceptance.classpath;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Jupiter;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.classpath.Classpath;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.SavedFinding;
import dev.assay.internal.result.Verdict;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClasspathTest extends InProject {
    private static final String CODEC = "com/acme/Codec.class";
    private static final String MANIFEST = "META-INF/MANIFEST.MF";
    private static final byte[] MULTI_RELEASE = "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(UTF_8);

    private static byte[] older;
    private static byte[] newer;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        older = compiled(folder, "int size() { return 1; } String name() { return \"c\"; } void reset() {}");
        newer = compiled(folder, "void add(String s) {} int size() { return 2; } String name() { return \"c\"; }");
    }

    private static byte[] compiled(Path folder, String members) throws IOException {
        Path source =
                Files.writeString(folder.resolve("Codec.java"), "package com.acme; class Codec {" + members + "}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "--release",
                                "17",
                                "-proc:none",
                                "-d",
                                folder.toString(),
                                source.toString()))
                .isZero();
        return Files.readAllBytes(folder.resolve(CODEC));
    }

    private void jar(String name, Map<String, byte[]> files) throws IOException {
        project.write(name, jarOf(files));
    }

    private static byte[] jarOf(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream out = new JarOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private Run scan(String classPath, String... more) {
        return project.check("gate: classpath\nclasspath: " + classPath + "\n" + String.join("\n", more));
    }

    @Test
    void saysWhichCopyWinsAndHowTheyDiffer() throws IOException {
        project.write("my classes/" + CODEC, older);
        jar("lib/b.jar", Map.of(CODEC, newer));
        SavedFinding finding =
                scan("[my classes, lib/*.jar]").failed().findings().get(0);
        assertThat(finding.message()).isEqualTo("com.acme.Codec differs between my classes, which wins, and lib/b.jar");
        assertThat(finding.details().get("how")).isEqualTo("""
                com.acme.Codec
                  only in the hidden copy: void add(String)
                  only in the winner: void reset()
                  changed: int size()""");
        assertThat(scan("[lib/b.jar, my classes]").failed().summary()).contains("lib/b.jar, which wins");
    }

    @Test
    void identicalCopiesAndModuleDescriptorsAreNoConflict() throws IOException {
        jar("a.jar", Map.of(CODEC, older, "module-info.class", older, "META-INF/versions/9/module-info.class", older));
        jar("b.jar", Map.of(CODEC, older, "module-info.class", newer, "META-INF/versions/9/module-info.class", newer));
        Result result = scan("['*.jar', a.jar]").passed();
        assertThat(result.summary())
                .isEqualTo("1 class in 2 places; caught a planted duplicate of com.acme.Codec; proof: subject");
        assertThat(result.measures()).containsEntry("identical_copies", 1L);
        assertThat(result.notes()).containsExactly("1 split package in a.jar and b.jar: com.acme");
    }

    @Test
    void aMultiReleaseJarAgreesWithItselfAndWithItsFolder() throws IOException {
        jar("a.jar", Map.of(MANIFEST, MULTI_RELEASE, CODEC, older, "META-INF/versions/11/" + CODEC, newer));
        project.write("classes/" + CODEC, older);
        project.write("classes/META-INF/versions/11/" + CODEC, newer);
        scan("[classes, a.jar]").passed();

        jar("b.jar", Map.of(MANIFEST, MULTI_RELEASE, CODEC, older, "META-INF/versions/11/" + CODEC, older));
        scan("[a.jar, b.jar]").failed();
    }

    @Test
    void followsAManifestsClassPath() throws IOException {
        jar(
                "app.jar",
                Map.of(
                        MANIFEST,
                        "Manifest-Version: 1.0\nClass-Path: l%20b/b.jar gone.jar\n".getBytes(UTF_8),
                        CODEC,
                        older));
        jar("l b/b.jar", Map.of(CODEC, newer));
        assertThat(scan("app.jar").failed().summary()).endsWith("l b/b.jar");
    }

    @ParameterizedTest
    @CsvSource({"BOOT-INF/classes/, BOOT-INF/lib/b.jar", "WEB-INF/classes/, WEB-INF/lib/b.jar", "'', lib/b.jar"})
    void opensAFatJar(String classes, String library) throws IOException {
        jar("app.jar", Map.of(classes + CODEC, older, library, jarOf(Map.of(CODEC, newer))));
        assertThat(scan("app.jar").failed().summary()).endsWith("which wins, and app.jar!/" + library);

        jar("app.jar", Map.of(classes + CODEC, older, library, jarOf(Map.of(CODEC, older))));
        scan("app.jar").passed();
    }

    @Test
    void aNestedJarIsAResourceUnlessTheManifestNamesIt() throws IOException {
        byte[] agent = jarOf(Map.of(CODEC, newer));
        jar("a.jar", Map.of(CODEC, older, "tools/b.jar", agent));
        scan("a.jar").passed();

        byte[] manifest = "Manifest-Version: 1.0\nBundle-ClassPath: .,tools/b.jar\n".getBytes(UTF_8);
        jar("a.jar", Map.of(MANIFEST, manifest, CODEC, older, "tools/b.jar", agent));
        scan("a.jar").failed();
    }

    @Test
    void findsTwoEntriesOfOneName() throws IOException {
        String other = CODEC.replace("Codec", "Codex");
        String both = new String(jarOf(Map.of(CODEC, older, other, newer)), ISO_8859_1);
        project.write("all.jar", both.replace(other, CODEC).getBytes(ISO_8859_1));

        assertThat(scan("all.jar").failed().summary()).endsWith("all.jar (a second entry of the same name)");
    }

    @Test
    @Tag("slow")
    void runtimeScopeLeavesOutWhatOnlyTheTestsSee() {
        Project.needs("mvn");
        project.write("target/classes/" + CODEC, older);
        project.write("target/test-classes/" + CODEC, newer);
        project.write("pom.xml", """
                <project><modelVersion>4.0.0</modelVersion>
                <groupId>example</groupId><artifactId>app</artifactId><version>1</version></project>
                """);

        assertThat(scan("pom.xml").failed().findings().get(0).details().get("scope"))
                .startsWith("test-classes has test scope");
        scan("pom.xml", "scope: runtime").passed();
    }

    @Test
    void voidWhenOneFolderIsAllThereIs() {
        project.write("classes/" + CODEC, older);

        assertThat(scan("classes").voided().summary()).startsWith("the class path is one folder");
    }

    @Test
    void anAllowedConflictPasses() throws IOException {
        jar("a.jar", Map.of(CODEC, older, "org/Other.class", older));
        jar("legacy-1.jar", Map.of(CODEC, newer));
        scan("'*.jar'", "allow: [legacy-*.jar]").passed();
    }

    @Test
    void voidWhenNothingCouldBeFound() throws IOException {
        jar("empty.jar", Map.of("notes.txt", older));
        jar("a.jar", Map.of(CODEC, older));
        project.write("broken.jar", "not a jar");
        assertThat(scan("empty.jar").voided().summary()).isEqualTo("no classes were scanned");
        assertThat(scan("[a.jar, lib/*.jar]").voided().summary()).contains("matches nothing");
        assertThat(scan("[a.jar, broken.jar]").voided().summary()).startsWith("broken.jar cannot be read");
        assertThat(scan("a.jar", "allow: '*'").voided().summary()).startsWith("missed a planted duplicate");
    }

    @Test
    void notesAPackageThatTheJdkOwns() throws IOException {
        jar("xml-apis.jar", Map.of("org/w3c/dom/Node.class", older));
        assertThat(scan("xml-apis.jar").passed().notes())
                .containsExactly("1 split package in the JDK's java.xml and xml-apis.jar: org.w3c.dom");
    }

    @Test
    void theExamplePasses() {
        project.write("target/classes/" + CODEC, older);
        project.write(
                "lib/empty.jar", new byte[] {'P', 'K', 5, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
        project.run("""
                checks:
                  library.no-duplicates:
                    gate: classpath
                    classpath: [target/classes, lib/*.jar]
                    allow: [org.apache.commons.logging]
                """).passed();
    }

    static class UserTests {
        @AssayTest
        void noClassHidesAnother(Assay assay) {
            assay.check(Classpath.ofThisTest().allow("org.slf4j.impl"));
        }
    }

    @Test
    @Tag("slow")
    void inJUnitItScansTheTestsOwnClassPath() {
        Result result = Jupiter.method(temp, UserTests.class, "noClassHidesAnother")
                .run()
                .report()
                .checks()
                .get(0);
        assertThat(result.verdict()).isNotEqualTo(Verdict.VOID);
        assertThat(result.measures().get("classes").intValue()).isGreaterThan(1_000);
    }

    @Test
    void inJUnitTestOutputThatHidesMainOutputFails() {
        project.write("test-classes/" + CODEC, older);
        project.write("classes/" + CODEC, newer);
        String set = "set=ClasspathTest.UserTests.noClassHidesAnother:classpath=[" + project.path("test-classes") + ", "
                + project.path("classes") + "]";
        assertThat(Jupiter.method(temp, UserTests.class, "noClassHidesAnother", set)
                        .failed()
                        .summary())
                .contains("test-classes, which wins");
    }
}
