package dev.assay.property.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.junit.internal.engine.TestInstances;
import dev.assay.property.junit.AfterTry;
import dev.assay.property.junit.BeforeTry;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestInstancesTest {
    static class Base {
        int calls;

        @BeforeTry
        void before() {
            calls++;
        }

        @AfterTry
        void after() {
            calls++;
            throw new IllegalStateException("could not clean up");
        }
    }

    static final class Outer extends Base {
        @SuppressWarnings("ClassCanBeStatic") // A nested test class is an inner one.
        final class Inner extends Base {}
    }

    private final TestInstances outer = new TestInstances(List.of(Outer.class));
    private final TestInstances both = outer.extendedTo(List.of(Outer.class, Outer.Inner.class));

    @Test
    void aMethodThatTwoClassesInheritRunsOnceOnEach() {
        both.bound(BeforeTry.class, false).forEach(TestInstances.Bound::call);

        assertThat(calls()).containsExactly(1, 1);
    }

    @Test
    void aCleanUpThatThrowsHidesNoFailureAndStopsNoOther() {
        List<TestInstances.Bound> steps = both.bound(AfterTry.class, true);
        AssertionError failure = new AssertionError("of the case");

        assertThatThrownBy(() -> MethodCheck.cleanUp(steps, failure)).isSameAs(failure);
        assertThat(calls()).containsExactly(1, 1);
        assertThatThrownBy(() -> MethodCheck.cleanUp(steps, null)).hasMessage("could not clean up");
    }

    private List<Integer> calls() {
        return List.of(((Base) outer.innermost()).calls, ((Base) both.innermost()).calls);
    }
}
