package dev.assay.property.junit.internal;

import dev.assay.Check;
import dev.assay.gen.internal.derivation.DeclaredParameters;
import dev.assay.gen.internal.derivation.TypeUse;
import dev.assay.internal.builder.Builders;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.classpath.ReachableCode;
import dev.assay.internal.kotlin.KotlinClass;
import dev.assay.internal.settings.Settings;
import dev.assay.junit.internal.WrittenKeys;
import dev.assay.junit.internal.engine.TestInstances;
import dev.assay.property.internal.PropertyDefinition;
import dev.assay.property.internal.PropertyGate;
import dev.assay.property.junit.AfterTry;
import dev.assay.property.junit.BeforeTry;
import dev.assay.property.junit.Property;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.AnnotationSupport;

/** The property check that a method stands for. */
final class MethodCheck extends Check<MethodCheck> {
    private MethodCheck(Settings settings) {
        Builders.initialise(this, new PropertyGate(), settings);
    }

    static Check<?> of(Method method, TestInstances instances) {
        instances.classes().forEach(JqwikAnnotations::refuseIn);
        Property declared =
                AnnotationSupport.findAnnotation(method, Property.class).orElseThrow();
        List<String> keys = new ArrayList<>(List.of(declared.set()));
        if (declared.tries() != 0) {
            keys.add(0, PropertyGate.CASES.name() + "=" + declared.tries());
        }
        MethodCheck check = new MethodCheck(Settings.NONE.with(PropertyGate.CLAIM, claim(method, declared, instances)));
        return WrittenKeys.applyTo(check, keys, "@Property of " + nameOf(method));
    }

    private static PropertyDefinition claim(Method method, Property declared, TestInstances instances) {
        ParameterGenerators parameters = new ParameterGenerators(instances);
        List<Generator<?>> generators = parameters.of(method).stream()
                .<Generator<?>>map(Builders::generatorOf)
                .toList();
        DeclaredParameters written = new DeclaredParameters(method);
        boolean isPredicate = TypeUse.of(method.getReturnType()).boxed() == Boolean.class;
        TestInstances.Bound property = new TestInstances.Bound(instances.ownerOf(method), method);
        List<TestInstances.Bound> before = instances.bound(BeforeTry.class, false);
        List<TestInstances.Bound> after = instances.bound(AfterTry.class, true);
        PropertyDefinition plain = PropertyDefinition.of(generators, values -> {
            Throwable failure = null;
            try {
                before.forEach(TestInstances.Bound::call);
                Object result = property.call(written.arguments(values.all().toArray()));
                if (Boolean.FALSE.equals(result) || (isPredicate && result == null)) {
                    throw new AssertionError(nameOf(method) + " returned " + result);
                }
            } catch (Throwable thrown) {
                failure = thrown;
            }
            cleanUp(after, failure);
        });
        PropertyDefinition.Kind kind = declared.neverThrows()
                ? PropertyDefinition.Kind.NEVER_THROWS
                : isPredicate ? PropertyDefinition.Kind.PREDICATE : PropertyDefinition.Kind.ASSERTS;
        List<ReachableCode.Member> code = Stream.concat(
                        Stream.of(List.of(property), before, after)
                                .flatMap(List::stream)
                                .map(TestInstances.Bound::method),
                        parameters.providersUsed().stream())
                .map(each -> new ReachableCode.Member(each.getDeclaringClass().getName(), each.getName()))
                .toList();
        return new PropertyDefinition(plain.arguments(), plain.arity(), plain.body(), kind, code);
    }

    /** Every step runs, and the first failure is the one that is thrown. A discarded case is no failure. */
    static void cleanUp(List<TestInstances.Bound> steps, @Nullable Throwable ofTheCase) throws Throwable {
        Throwable first = ofTheCase;
        for (TestInstances.Bound step : steps) {
            try {
                step.call();
            } catch (Throwable thrown) {
                first = first == null || first instanceof Discard ? thrown : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private static String nameOf(Method method) {
        return KotlinClass.sourceName(method.getDeclaringClass(), method.getName());
    }
}
