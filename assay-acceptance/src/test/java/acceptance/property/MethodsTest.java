package acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import acceptance.doors.Jupiter;
import acceptance.doors.Run;
import dev.assay.gen.Gen;
import dev.assay.internal.keys.ProofLevel;
import dev.assay.internal.result.Verdict;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import dev.assay.property.junit.AfterTry;
import dev.assay.property.junit.AlphaChars;
import dev.assay.property.junit.Arbitraries;
import dev.assay.property.junit.Arbitrary;
import dev.assay.property.junit.Assume;
import dev.assay.property.junit.BeforeTry;
import dev.assay.property.junit.ForAll;
import dev.assay.property.junit.From;
import dev.assay.property.junit.IntRange;
import dev.assay.property.junit.NotEmpty;
import dev.assay.property.junit.Property;
import dev.assay.property.junit.Provide;
import dev.assay.property.junit.Statistics;
import example.property.Ports;
import example.property.Traps;
import example.property.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Properties that are test methods with parameters. */
class MethodsTest {
    @TempDir
    Path temp;

    static final class Sound {
        @Property
        boolean padsToTheWidth(@ForAll @AlphaChars String text, @ForAll @IntRange(max = 40) int width) {
            return Words.padLeft(text, width).length() == Math.max(width, text.length());
        }

        @Property
        void slugsJoinWords(@ForAll @NotEmpty List<@From("words") String> words) {
            assertEquals(String.join("-", words), Words.slug(String.join(" ", words)));
        }

        @Provide
        Arbitrary<String> words() {
            return Arbitraries.strings().withCharRange('a', 'z').ofMinLength(1).ofMaxLength(8);
        }

        @Property(tries = 64, neverThrows = true)
        void escapesAnyText(@ForAll String text) {
            Words.escape(text);
        }

        @Property(tries = 64)
        boolean claimsNothing(@ForAll @IntRange(max = 9) int port) {
            Ports.isNegative(port);
            return true;
        }

        @Nested
        class Inner {
            @Property(tries = 64)
            boolean usesTheOuterProvider(@ForAll("words") String word) {
                return !Words.isDigits(word);
            }
        }
    }

    abstract static class Laws {
        @Nested
        class Shared {
            @Property(tries = 1, set = "waive-control=only that it runs matters")
            void holds() {}
        }
    }

    static final class Inheriting extends Laws {}

    static final class Guarded {
        @Property(set = "waive-control=only the search is tested")
        boolean opens(@ForAll byte[] key) {
            return Traps.depth(key) >= 0;
        }
    }

    static final class Broken {
        @Property(set = "in-place=true")
        boolean shrinksTogether(@ForAll List<Integer> numbers, @ForAll @IntRange(min = 5) int number) {
            return !numbers.contains(number);
        }
    }

    static final class Mixed {
        static final List<String> CALLS = new ArrayList<>();

        @BeforeEach
        void beforeEach() {
            CALLS.add("before");
        }

        @BeforeTry
        void beforeTry() {
            CALLS.add("(");
        }

        @AfterTry
        void afterTry() {
            CALLS.add(")");
        }

        @AfterEach
        void afterEach() {
            CALLS.add("after");
        }

        @Property(tries = 2, set = "waive-control=only the order matters")
        void ordered(@ForAll boolean flag) {
            CALLS.add("case");
        }

        @Property(tries = 200, set = "waive-control=only the labels matter")
        void covered(@ForAll @IntRange(max = 9) int digit) {
            Assume.that(digit != 1);
            Statistics.label("digit").collect(digit).coverage(seen -> {
                seen.check(0).percentage(share -> share > 1);
                seen.check(1).count(count -> count > 0);
            });
        }

        @Property(set = "case=1")
        void misspelt(@ForAll int number) {}

        @Disabled("not yet")
        @Property
        boolean disabled() {
            return false;
        }

        @AssayTest
        void inJupiter(Assay assay) {
            assay.check(dev.assay.property.Property.forAll(Gen.booleans(), flag -> {})
                    .named("own-name")
                    .waiveControl("only the name matters"));
        }
    }

    static final class Counting {
        @Property(tries = 10, set = "waive-control=only the labels matter")
        void inALoop() {
            Statistics.collect("a");
            Statistics.collect("a");
            Statistics.collect((Object[]) null);
            for (String label : List.of("a", "b")) {
                Statistics.coverage(seen -> seen.check(label).count(count -> count == 20));
            }
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static final class Closing implements AutoCloseable {
        static final List<String> CALLS = new ArrayList<>();

        @Override
        public void close() {
            CALLS.add("outer");
        }

        @Nested
        class Inner implements AutoCloseable {
            @Property(tries = 1, set = "waive-control=only the order matters")
            void first() {
                CALLS.add("case");
            }

            @Property(tries = 1, set = "waive-control=only the order matters")
            void second() {
                CALLS.add("case");
            }

            @Override
            public void close() {
                CALLS.add("inner");
            }
        }
    }

    @Test
    void eachCallOfCollectCountsAndEachCallOfCoverageIsChecked() {
        assertThat(Jupiter.all(temp, Counting.class).voided().summary())
                .startsWith("0 of 30 values had the label \"b\"");
    }

    @Test
    void eachObjectIsClosedOnceAfterItsLastProperty() {
        Closing.CALLS.clear();

        assertThat(Jupiter.all(temp, Closing.class).failures()).isEmpty();
        assertThat(Closing.CALLS).containsExactly("case", "inner", "case", "inner", "outer");
    }

    @Test
    @Tag("slow")
    void aMethodCatchesAMutantUnlessItClaimsNothing() {
        Run run = Jupiter.all(temp, Sound.class).run();

        assertThat(run.report().checks()).hasSize(5).allSatisfy(result -> {
            if (result.name().endsWith("claimsNothing")) {
                assertThat(result.verdict()).isEqualTo(Verdict.VOID);
                assertThat(result.advice().get(0)).startsWith("Return something that a wrong result would make false.");
            } else {
                assertThat(result.proof())
                        .as(result.name() + ": " + result.summary())
                        .isEqualTo(ProofLevel.SUBJECT);
            }
        });
    }

    @Test
    void aNestedClassMayBeInherited() {
        Jupiter.all(temp, Inheriting.class).passed();
    }

    @Test
    @Tag("slow")
    void aMethodCanBeFuzzed() {
        Jupiter.all(temp, Guarded.class).passed();
        Jupiter.all(temp.resolve("guided"), Guarded.class, "set=MethodsTest.Guarded.opens:guided-cases=500000")
                .failed();
    }

    @Test
    void argumentsShrinkTogether() {
        assertThat(Jupiter.all(temp, Broken.class).failed().summary())
                .isEqualTo("shrinksTogether returned false, for [5], 5");
    }

    @Test
    void lifecycleMethodsRunAroundThePropertyAndEachCase() {
        Mixed.CALLS.clear();
        Jupiter run = Jupiter.all(temp, Mixed.class, "only=MethodsTest.Mixed.ordered");

        assertThat(String.join(" ", Mixed.CALLS)).contains("before ( case ) ( case ) after");
        assertThat(run.run().check("MethodsTest.Mixed.ordered").verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void bothEnginesShareOneRunAndItsNames() {
        Jupiter both = Jupiter.all(temp, Mixed.class, "only=own-name,MethodsTest.Mixed.covered");

        assertThat(both.failures()).hasSize(2);
        assertThat(both.run().check("own-name").verdict()).isEqualTo(Verdict.PASS);
        assertThat(both.run().check("MethodsTest.Mixed.covered").summary())
                .isEqualTo("0 of 200 values had the label \"1\", which its coverage check does not accept");
        assertThat(both.run().check("MethodsTest.Mixed.misspelt").summary())
                .contains("@Property of misspelt", "Did you mean 'cases'?");
    }
}
