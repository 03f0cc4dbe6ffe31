package dev.assay.property.junit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Check;
import dev.assay.junit.internal.engine.AssayEngine;
import dev.assay.junit.internal.engine.TestInstances;
import dev.assay.property.junit.ForAll;
import dev.assay.property.junit.Property;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Group;
import net.jqwik.api.constraints.ByteRange;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

class JqwikAnnotationsTest {
    @Retention(RetentionPolicy.RUNTIME)
    @ByteRange
    @interface Small {}

    interface SetUp {
        @BeforeProperty
        default void reset() {}
    }

    static final class Inheriting implements SetUp {
        @Property
        void law() {}
    }

    static final class Composed {
        @Property
        void law(@ForAll @Small byte value) {}
    }

    static final class InTypeArgument {
        @Property
        void law(@ForAll List<@ByteRange Byte> values) {}
    }

    static final class Grouped {
        @Group
        @SuppressWarnings("ClassCanBeStatic") // A group is an inner class.
        final class Inner {
            @Property
            void law() {}
        }
    }

    static final class HalfMoved {
        @Property
        void law(@ForAll byte value) {}

        @net.jqwik.api.Property
        void notYetMoved(@ByteRange byte value) {}

        @net.jqwik.api.Provide
        void itsProvider() {}
    }

    private static Check<?> checkOf(Class<?>... classes) {
        Method law = Stream.of(classes[classes.length - 1].getDeclaredMethods())
                .filter(method -> method.getName().equals("law"))
                .findFirst()
                .orElseThrow();
        return MethodCheck.of(law, new TestInstances(List.of(classes)));
    }

    @Test
    void aLeftoverIsRefusedByItsPlaceAndName() {
        assertThatThrownBy(() -> checkOf(Inheriting.class))
                .hasMessage(
                        "SetUp.reset: @BeforeProperty is jqwik's, and Assay does not read it. See docs/moving.md for what replaces it.");
        assertThatThrownBy(() -> checkOf(Composed.class)).hasMessageStartingWith("parameter 1 of law: @ByteRange");
        assertThatThrownBy(() -> checkOf(InTypeArgument.class))
                .hasMessageStartingWith("parameter 1 of law: @ByteRange");
    }

    @Test
    void aPropertyInAGroupIsFoundAndRefused() {
        TestDescriptor found = new AssayEngine()
                .discover(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(Grouped.class))
                                .build(),
                        UniqueId.forEngine("assay"));

        assertThat(found.getDescendants())
                .extracting(TestDescriptor::getDisplayName)
                .contains("law");
        assertThatThrownBy(() -> checkOf(Grouped.class, Grouped.Inner.class)).hasMessageStartingWith("Inner: @Group");
    }

    @Test
    void jqwiksOwnPropertiesMayStayInTheClass() {
        assertThat(checkOf(HalfMoved.class)).isInstanceOf(MethodCheck.class);
    }
}
