package dev.assay.junit.internal.engine;

import dev.assay.junit.internal.engine.CheckNode.Place;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.discovery.NestedClassSelector;
import org.junit.platform.engine.discovery.NestedMethodSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.discovery.SelectorResolver;

/** Finds the check methods that a build tool or an IDE has selected. */
final class CheckMethodFinder implements SelectorResolver {
    static boolean hasChecks(Class<?> type) {
        return !ModifierSupport.isAbstract(type)
                && !type.isAnonymousClass()
                && !type.isLocalClass()
                && contents(List.of(type)).findAny().isPresent();
    }

    @Override
    public Resolution resolve(ClassSelector selector, Context context) {
        return resolve(new Place(withEnclosing(selector.getJavaClass()), null), context);
    }

    @Override
    public Resolution resolve(NestedClassSelector selector, Context context) {
        return resolve(new Place(inside(selector.getEnclosingClasses(), selector.getNestedClass()), null), context);
    }

    @Override
    public Resolution resolve(MethodSelector selector, Context context) {
        return hasChecks(selector.getJavaClass())
                ? resolve(new Place(withEnclosing(selector.getJavaClass()), selector.getJavaMethod()), context)
                : Resolution.unresolved();
    }

    @Override
    public Resolution resolve(NestedMethodSelector selector, Context context) {
        List<Class<?>> classes = inside(selector.getEnclosingClasses(), selector.getNestedClass());
        return hasChecks(selector.getNestedClass())
                ? resolve(new Place(classes, selector.getMethod()), context)
                : Resolution.unresolved();
    }

    @Override
    public Resolution resolve(UniqueIdSelector selector, Context context) {
        List<UniqueId.Segment> segments = selector.getUniqueId().getSegments();
        Optional<Place> found = segments.size() < 2
                ? Optional.empty()
                : ReflectionSupport.tryToLoadClass(segments.get(1).getValue())
                        .toOptional()
                        .map(type -> new Place(List.of(type), null));
        for (UniqueId.Segment segment : segments.stream().skip(2).toList()) {
            found = found.flatMap(outer -> contents(outer.classes())
                    .filter(place -> place.id().equals(segment.getValue()))
                    .findFirst());
        }
        return found.map(place -> resolve(place, context)).orElse(Resolution.unresolved());
    }

    @Override
    public Resolution resolve(DiscoverySelector selector, Context context) {
        if (!(selector instanceof Place place)
                || !place.classes().stream().allMatch(CheckMethodFinder::hasChecks)
                || (place.method() != null && !isCheck(place.method()))) {
            return Resolution.unresolved();
        }
        List<Class<?>> around = place.classes().subList(0, place.classes().size() - (place.method() == null ? 1 : 0));
        Function<TestDescriptor, Optional<CheckNode>> make = parent -> Optional.of(new CheckNode(parent, place));
        Optional<CheckNode> node =
                around.isEmpty() ? context.addToParent(make) : context.addToParent(() -> new Place(around, null), make);
        Set<Place> children = new LinkedHashSet<>(
                place.method() == null ? contents(place.classes()).toList() : List.of());
        return node.map(added -> Resolution.match(Match.exact(added, () -> children)))
                .orElse(Resolution.unresolved());
    }

    /** The check methods of a class, and its nested classes that have some. */
    private static Stream<Place> contents(List<Class<?>> classes) {
        Class<?> type = classes.get(classes.size() - 1);
        return Stream.concat(
                ReflectionSupport.findMethods(type, CheckMethodFinder::isCheck, HierarchyTraversalMode.TOP_DOWN)
                        .stream()
                        .map(method -> new Place(classes, method)),
                ReflectionSupport.streamNestedClasses(type, CheckMethodFinder::isNested)
                        .filter(CheckMethodFinder::hasChecks)
                        .map(nested -> new Place(inside(classes, nested), null)));
    }

    /** A class that still has jqwik's {@code @Group} counts, so that its checks are refused and not passed over. */
    private static boolean isNested(Class<?> type) {
        return isInner(type)
                && (AnnotationSupport.isAnnotated(type, Nested.class)
                        || Stream.of(type.getAnnotations())
                                .anyMatch(
                                        each -> each.annotationType().getName().equals("net.jqwik.api.Group")));
    }

    private static boolean isCheck(Method method) {
        return CheckMethodKind.of(method).isPresent();
    }

    private static List<Class<?>> withEnclosing(Class<?> type) {
        return inside(isInner(type) ? withEnclosing(type.getEnclosingClass()) : List.of(), type);
    }

    private static List<Class<?>> inside(List<Class<?>> enclosing, Class<?> type) {
        return Stream.concat(enclosing.stream(), Stream.of(type)).toList();
    }

    private static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !ModifierSupport.isStatic(type);
    }
}
