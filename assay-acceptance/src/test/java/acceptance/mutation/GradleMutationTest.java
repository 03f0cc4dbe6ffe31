package acceptance.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.SavedFinding;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class GradleMutationTest {
    @TempDir
    Path temp;

    @Test
    void runsTheTestsOfEachProjectAsItsTestTaskWould() {
        Project.needs("gradle");
        Project project = new Project(temp.resolve("my project"));
        project.write("settings.gradle", "include 'fees', 'shop'");
        project.write("gradle.properties", "org.gradle.configuration-cache=true\norg.gradle.parallel=true");
        project.write("fees/build.gradle", """
            plugins { id 'java-library'; id 'jacoco' }
            repositories { mavenCentral() }
            dependencies { testImplementation 'junit:junit:4.13.2' }
            test { exclude '**/LeftOut*' }
            """);
        project.write("shop/build.gradle", """
            plugins { id 'java' }
            repositories { mavenCentral() }
            dependencies { implementation project(':fees'); testImplementation 'org.junit.jupiter:junit-jupiter:5.12.2' }
            test {
                useJUnitPlatform { excludeTags 'slow' }
                filter { excludeTestsMatching '*.filtered' }
                exclude '**/*IT.class'
                systemProperty 'word', 'two words'
                environment 'MODE', 'test'
                workingDir = file('src')
                doFirst { jvmArgs '-Dlate=yes' }
            }
            """);
        project.write("fees/src/main/java/Fees.java", """
            public class Fees {
              public static int tax(int total) { return total / 5; }
              public static int net(int total) { return total - 5; }
              public static int tip(int total) { return total + 5; }
            }
            """);
        String junit4 = "public class %s { @org.junit.Test public void holds() { assert %s; } }";
        project.write("fees/src/test/java/Taxes.java", junit4.formatted("Taxes", "Fees.tax(10) == 2"));
        project.write("fees/src/test/java/LeftOutTest.java", junit4.formatted("LeftOutTest", "Fees.tip(1) == 6"));
        project.write("shop/src/test/java/ShopTest.java", """
            import org.junit.jupiter.api.*;
            class ShopTest {
              @Nested class Prices {
                @Test void net() {
                  assert System.getProperty("word").equals("two words") && System.getProperty("late").equals("yes");
                  assert System.getenv("MODE").equals("test") && new java.io.File("test/java").exists();
                  assert Fees.net(7) == 2;
                }
              }
              @Test void checksNothing() { Fees.tip(1); }
              @Test @Tag("slow") void tagged() { assert Fees.tip(1) == 6; }
              @Test void filtered() { assert Fees.tip(1) == 6; }
            }
            """);

        project.write("shop/src/test/java/ShopIT.java", """
            import org.junit.jupiter.api.*;
            class ShopIT { @Nested class Tips { @Test void tip() { assert Fees.tip(1) == 6; } } }
            """);

        Run run = project.assay("mutation", "--gradle", ".", "--mutators", "arithmetic");

        assertThat(run.failed().findings().stream().map(SavedFinding::message))
                .containsExactly("fees/src/main/java/Fees.java:4: uses - instead of +, and no test failed");
        assertThat(run.output()).contains("2 of 3 mutants caught", "ShopTest.checksNothing");
        assertThat(project.path("fees/build/jacoco/test.exec")).doesNotExist();
    }
}
