package acceptance.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.Verdict;
import dev.assay.mutation.Mutation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import testkit.FakeCheck;

@Tag("slow")
class MavenMutationTest {
    private static final String JUNIT_4 = "junit:junit:4.13.2";
    private static final String JUNIT_5 = "org.junit.jupiter:junit-jupiter-api:5.12.2";
    private static final String JUNIT_6 = "org.junit.jupiter:junit-jupiter:6.1.3";
    private static final String POM = """
        <project><modelVersion>4.0.0</modelVersion><groupId>com.acme</groupId><artifactId>%s</artifactId><version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies>%s</dependencies>
        <build><plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version><configuration>%s</configuration></plugin>
        </plugins></build></project>
        """;
    private static final String JUPITER =
            "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*; import java.nio.file.*;\n";

    @TempDir
    Path temp;

    private Project project;

    @BeforeEach
    void makeProject() {
        Project.needs("mvn");
        project = new Project(temp.resolve("my project"));
    }

    private static String pom(String name, String surefire, String... dependencies) {
        return POM.formatted(
                name,
                Stream.of(dependencies)
                        .map(each ->
                                "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                                        .formatted((Object[]) each.split(":")))
                        .collect(Collectors.joining()),
                surefire);
    }

    private static List<String> messages(Result result) {
        return result.findings().stream()
                .map(finding -> finding.message().replaceFirst(".*/", ""))
                .toList();
    }

    private void git(String command) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", command)
                        .directory(project.path("").toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void judgesTheChangedLinesOfOneModuleByTheTestsOfAllThatUseIt() throws Exception {
        project.write(
                "pom.xml",
                "<project><modelVersion>4.0.0</modelVersion><groupId>com.acme</groupId><artifactId>all</artifactId><version>1</version>"
                        + "<packaging>pom</packaging><modules><module>fees</module><module>shop</module></modules></project>");
        project.write("fees/pom.xml", pom("fees", "", JUNIT_4));
        project.write("shop/pom.xml", pom("shop", "", "com.acme:fees:1", JUNIT_6));
        String old = "public class Fees {\n  public static int untested(int a) { return a + 1; }\n";
        project.write("fees/src/main/java/Fees.java", old + "}\n");
        git("git init -q -b main && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm base");
        project.write("fees/src/main/java/Fees.java", old + """
              public static boolean isFree(int total) {
                return total >= 50;
              }
              public static int tax(int total) {
                return total / 5 + 1;
              }
              public static int refund(int total) {
                return -total;
              }
            }
            """);
        project.write("fees/src/test/java/FeesTest.java", """
            public class FeesTest {
              @org.junit.Test public void free() { org.junit.Assert.assertTrue(Fees.isFree(80) && !Fees.isFree(1)); }
              @org.junit.Test public void tax() { Fees.tax(10); }
            }
            """);
        String check = """
            checks:
              changed-lines:
                gate: mutation
                maven: .
                since: main
            """;

        Run weak = project.run(check);

        assertThat(messages(weak.failed()))
                .containsExactlyInAnyOrder(
                        "Fees.java:4: uses > instead of >=, and no test failed",
                        "Fees.java:7: tax only returns 0, and no test failed",
                        "Fees.java:10: no test runs this line");
        assertThat(weak.output()).contains("+ return total > 50;", "FeesTest.free");

        project.write("shop/src/test/java/ShopTest.java", JUPITER + """
            class ShopTest {
              @Nested class Prices {
                @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {50, 51})
                void free(int total) { assertTrue(Fees.isFree(total)); }
              }
              @Test void sums() { assertEquals(3, Fees.tax(10)); assertEquals(-4, Fees.refund(4)); }
            }
            """);
        assertThat(project.run(check).passed().summary())
                .startsWith("12 of 12 mutants caught")
                .endsWith("proof: subject");
    }

    @Test
    void containsWhatMutantsDoAndCountsNoUnreliableTest() throws IOException {
        project.write("pom.xml", pom("wild", """
            <argLine>@{unset} -Xmx96m -Dword="two words"</argLine><includes><include>*Spec</include></includes>
            <systemPropertyVariables><base>${project.basedir}</base></systemPropertyVariables>
            <environmentVariables><MODE>test</MODE></environmentVariables>
            """, JUNIT_5, "org.mockito:mockito-core:5.24.0"));
        Path precious = project.write("precious.txt", "kept");
        project.write("src/main/java/Wild.java", """
            public final class Wild {
              static final boolean READY = ready(1);
              static boolean poisoned;
              static boolean ready(int n) { return n == 1; }
              static void loop(int n) { while (n != 0) { n *= 2; } }
              static void quit(boolean now) { if (now) { System.exit(3); } }
              static int fill(boolean all) { return new long[all ? 900_000_000 : 1].length; }
              static void tidy(boolean all) { if (all) { new java.io.File("precious.txt").delete(); } }
              static void poison(boolean now) { if (now) { poisoned = true; } }
              static int unchecked(boolean twice) { return twice ? 2 : 1; }
            }
            """);
        project.write("src/test/java/WildSpec.java", JUPITER + """
            class WildSpec {
              @Test void runsAsSurefireWould() {
                assertEquals("two words test", System.getProperty("word") + " " + System.getenv("MODE"));
                assertTrue(Files.exists(Path.of("pom.xml")) && Files.exists(Path.of(System.getProperty("base"), "pom.xml")));
                assertTrue(Wild.READY);
              }
              @Test void mocks() { assertNotNull(org.mockito.Mockito.mock(Wild.class)); }
              @Test void loops() { Wild.loop(0); Wild.loop(1); }
              @Test void quits() { Wild.quit(false); }
              @Test void fills() { assertEquals(1, Wild.fill(false)); }
              @Test void tidies() { Wild.tidy(false); }
              @Test void poisons() { Wild.poison(false); assertFalse(Wild.poisoned); }
              @Test void checksNothing() { Wild.unchecked(false); assertFalse(Wild.poisoned); }
              @Test void red() { assertEquals(5, Wild.unchecked(false)); }
              static int runs;
              @Test void flaky() { assertEquals(++runs % 2, Wild.unchecked(false)); }
            }
            """);
        project.write(
                "src/test/java/LeftOutTest.java",
                JUPITER + "class LeftOutTest { @Test void checks() { assertEquals(1, Wild.unchecked(false)); } }");

        Run run = project.assay("mutation", "--maven", ".", "--mutators", "condition");

        assertThat(messages(run.failed()))
                .containsExactly("Wild.java:10: takes the other branch of a condition, and no test failed");
        assertThat(run.output())
                .contains("5 of 6 mutants caught (1 more blocked)", "WildSpec.red fails", "WildSpec.flaky is flaky")
                .doesNotContain("WildSpec.mocks");
        assertThat(precious).hasContent("kept");
    }

    @Test
    void whatEarlierRunsLeftBehindDecidesNothing() throws IOException {
        project.write("pom.xml", pom("state", "", JUNIT_4));
        project.write("src/main/java/Names.java", """
            import java.util.*;
            public class Names {
              static final Map<String, Object> KNOWN = new HashMap<>();
              static String motto;
              static void register(String name) { KNOWN.put(name, name); }
              static String motto() { return motto == null ? motto = first() : motto; }
              static String first() { return "m"; }
              static int size(byte[] bytes) { return bytes.length; }
              static String page() { return "right"; }
              static final String LONG = \"""
            %s\""";
            }
            """.formatted("a \"b\"\n".repeat(5_000)));
        project.write("src/test/java/NamesTest.java", """
            import static org.junit.Assert.*; import org.junit.*; import org.junit.runners.*; import java.nio.file.*;
            @org.junit.runner.RunWith(Parameterized.class) public class NamesTest {
              @Parameterized.Parameters(name = "{0}") public static Object[] data() { return new Object[] {new byte[2]}; }
              @Parameterized.Parameter public byte[] bytes;
              @Test public void sizes() { assertEquals(2, Names.size(bytes)); }
              @Test public void registers() { Names.register("a"); assertEquals("a", Names.KNOWN.get("a")); }
              @Test public void greets() { assertEquals("m", Names.motto()); }
              @Test public void writes() throws Exception { Files.writeString(Path.of("page.txt"), Names.page()); }
            }
            """);
        project.write(
                "src/test/java/ARedTest.java",
                "public class ARedTest { @org.junit.Test public void red() { Names.motto(); org.junit.Assert.fail(); } }");

        Run run = project.assay("mutation", "--maven", ".", "--mutators", "empty", "--mutators", "call");

        assertThat(messages(run.failed())).containsExactly("Names.java:9: page only returns \"\", and no test failed");
        assertThat(project.path("page.txt")).hasContent("right");
    }

    @Test
    void testsThatSurefirePassesOverCatchNothingAndFailingOnesAloneAreVoid() throws Exception {
        project.write("pom.xml", pom("mixed", "", JUNIT_4, JUNIT_6).replace("3.6.1", "3.5.4"));
        project.write("src/main/java/Sum.java", "public class Sum { static int of(int a, int b) { return a + b; } }");
        project.write(
                "src/test/java/OldTest.java",
                "public class OldTest { @org.junit.Test public void adds() { org.junit.Assert.assertEquals(3, Sum.of(1, 2)); } }");
        project.write("src/test/java/NewTest.java", JUPITER + "class NewTest { @Test void red() { fail(); } }");

        Result result = FakeCheck.run(Mutation.maven(project.path("")), project.path(""));

        assertThat(result.verdict()).isEqualTo(Verdict.VOID);
        assertThat(result.summary()).isEqualTo("no test of mixed passes with no mutant");
    }

    @Test
    void plantsNoMutantInATestThatStartsAProcess() throws Exception {
        project.write("pom.xml", pom("outside", "", JUNIT_4));
        project.write("src/main/java/Sum.java", "public class Sum { static int of(int a, int b) { return a + b; } }");
        project.write("src/test/java/SumTest.java", """
            public class SumTest {
              @org.junit.Test public void adds() throws Exception { org.junit.Assert.assertEquals(3, Sum.of(3, new ProcessBuilder("true").start().waitFor())); }
            }
            """);

        Result result = FakeCheck.run(
                Mutation.maven(project.path("")).mutators("return").mavenOptions("-Dtest=Sum*"), project.path(""));

        assertThat(result.verdict()).isEqualTo(Verdict.VOID);
        assertThat(result.summary()).contains("SumTest.adds, since it starts a process, and 'disposable' is not set");
    }
}
