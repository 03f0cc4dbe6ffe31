package dev.assay.property.junit.internal;

import dev.assay.Check;
import dev.assay.junit.internal.engine.CheckMethodKind;
import dev.assay.junit.internal.engine.TestInstances;
import dev.assay.property.junit.Property;
import java.lang.reflect.Method;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.ConfigurationParameters;

/** The methods with {@link Property}. */
public final class PropertyMethods implements CheckMethodKind {
    @Override
    public boolean includes(Method method) {
        return AnnotationSupport.isAnnotated(method, Property.class);
    }

    @Override
    public boolean needsInstances() {
        return true;
    }

    @Override
    public Check<?> checkOf(
            Class<?> testClass, Method method, TestInstances instances, ConfigurationParameters configuration) {
        return MethodCheck.of(method, instances);
    }
}
