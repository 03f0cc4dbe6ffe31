package dev.assay.contract.internal.binding;

import dev.assay.contract.internal.model.Bound;
import dev.assay.contract.internal.model.Encoding;
import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Format;
import dev.assay.contract.internal.model.Layout;
import dev.assay.contract.internal.model.Member;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Place;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Size;
import dev.assay.contract.internal.model.TextPattern;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.gen.internal.Blueprint;
import dev.assay.gen.internal.Constraints;
import dev.assay.gen.internal.TypeUse;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives operations from a plain interface: its methods, their types, and the exceptions that they declare. */
public final class JavaModel {
    /** The member that says which subtype of a sealed type a value is. */
    static final String TYPE = "@type";

    private static final String RESULT = "result";
    private static final int MAX_TYPES = 5_000;

    private final Map<TypeUse, Shape> structures = new HashMap<>();

    private JavaModel() {}

    public static List<Operation> of(Class<?> api) {
        JavaModel model = new JavaModel();
        return methodsOf(api)
                .map(method -> model.operation(nameOf(method, api), method))
                .toList();
    }

    static Stream<Method> methodsOf(Class<?> api) {
        return Arrays.stream(api.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers())
                        && !(method.getName().equals("close") && AutoCloseable.class.isAssignableFrom(api)))
                .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString));
    }

    /** With its parameter types, if it is overloaded. */
    static String nameOf(Method method, Class<?> api) {
        boolean isOverloaded = methodsOf(api)
                        .filter(other -> other.getName().equals(method.getName()))
                        .count()
                > 1;
        return method.getName()
                + (isOverloaded
                        ? Arrays.stream(method.getParameterTypes())
                                .map(Class::getSimpleName)
                                .collect(Collectors.joining(",", "(", ")"))
                        : "");
    }

    static Stream<Class<?>> leavesOf(Class<?> type) {
        Stream<Class<?>> own = Modifier.isAbstract(type.getModifiers()) ? Stream.empty() : Stream.of(type);
        return type.isSealed()
                ? Stream.concat(
                                own,
                                Arrays.stream(type.getPermittedSubclasses()).flatMap(JavaModel::leavesOf))
                        .distinct()
                : own;
    }

    private Operation operation(String name, Method method) {
        List<Field> parameters = Arrays.stream(method.getParameters())
                .map(parameter -> field(parameter.getName(), Place.QUERY, Reflection.typeOf(parameter)))
                .toList();
        TypeUse result = Reflection.resultOf(method);
        List<Field> output = result.boxed() == Void.class ? List.of() : List.of(field(RESULT, Place.BODY, result));
        List<Reply> replies = new ArrayList<>(List.of(new Reply("200", "", List.of(new Layout(output)), List.of())));
        // Exceptions of the JDK, such as IOException, stand for the transport and not for the service.
        Arrays.stream(method.getExceptionTypes())
                .flatMap(JavaModel::leavesOf)
                .filter(error -> !Bean.isOfJdk(error))
                .forEach(error -> replies.add(new Reply(
                        "500",
                        error.getName(),
                        List.of(new Layout(List.of(field("error", Place.BODY, TypeUse.of(error))))),
                        List.of())));
        return new Operation(name, "", "", List.of(new Layout(parameters)), replies, List.of());
    }

    private Field field(String name, Place place, TypeUse type) {
        return new Field(name, name, place, member(type), Encoding.FORM, List.of());
    }

    private Member member(TypeUse type) {
        if (type.raw() == Optional.class) {
            return Member.of(shape(type.argument(0)), false);
        }
        return Member.of(shape(type), type.raw().isPrimitive() || !new Constraints(type).admitsNull());
    }

    private Shape item(TypeUse type) {
        Member member = member(type);
        return member.required() ? member.shape() : Shape.any(List.of(member.shape(), Shape.Simple.NULL));
    }

    private Shape shape(TypeUse type) {
        Constraints constraints = new Constraints(type);
        Size size = new Size(constraints.minSize(), constraints.maxSize());
        Class<?> raw = type.raw();
        Optional<Shape> scalar = JavaScalars.shapeOf(type.boxed());
        if (scalar.isPresent()) {
            return constrained(scalar.get(), constraints, size);
        }
        if (raw.isArray() || Collection.class.isAssignableFrom(raw)) {
            return new Shape.Items(List.of(), item(type.argument(0)), size, Set.class.isAssignableFrom(raw));
        }
        if (Map.class.isAssignableFrom(raw)) {
            Shape keys = shape(type.argument(0));
            return new Shape.Struct(
                    "",
                    Map.of(),
                    Map.of(),
                    item(type.argument(1)),
                    keys instanceof Shape.Numeric
                            ? new Shape.Chars(Size.ANY, List.of(TextPattern.ofJava("[1-9]\\d?")), null)
                            : keys,
                    size);
        }
        if (Bean.isOfJdk(raw) || structures.size() > MAX_TYPES) {
            return Throwable.class.isAssignableFrom(raw) ? Shape.Simple.NULL : underived(raw);
        }
        return structure(type.bare());
    }

    private Shape structure(TypeUse type) {
        Shape known = structures.get(type);
        if (known != null) {
            return known;
        }
        Shape.Named named = new Shape.Named(type.raw().getSimpleName());
        structures.put(type, named);
        List<Shape> options = leavesOf(type.raw())
                .map(leaf -> leaf == type.raw()
                        ? members(type, leaf.isSealed())
                        : members(type.subtype(leaf).orElse(TypeUse.of(leaf)), true))
                .toList();
        named.define(options.isEmpty() ? underived(type.raw()) : Shape.any(options));
        return type.raw().isSealed() ? named.target() : named;
    }

    private Shape members(TypeUse type, boolean isTagged) {
        String name = type.raw().getSimpleName();
        Optional<Blueprint> blueprint = Blueprint.of(type);
        if (blueprint.isEmpty()) {
            return underived(type.raw());
        }
        Map<String, Member> members = new LinkedHashMap<>();
        if (isTagged) {
            members.put(TYPE, Member.of(new Shape.Enumeration(List.of(new Str(name))), true));
        }
        blueprint.get().slots().forEach(slot -> members.put(slot.name(), member(slot.shape())));
        if (members.size() == (isTagged ? 1 : 0)) {
            Bean.of(type)
                    .properties()
                    .forEach(property -> members.put(
                            property.alias(),
                            member(property.type()
                                    .declaredWith(List.of(property.field().getAnnotations())))));
        }
        return new Shape.Struct(
                name, members, Map.of(), new Shape.Not(Shape.Simple.ANYTHING), Shape.Simple.ANYTHING, Size.ANY);
    }

    private static Shape constrained(Shape scalar, Constraints constraints, Size size) {
        if (scalar instanceof Shape.Numeric number) {
            IntFunction<@Nullable Bound> bound = side -> constraints
                    .limit(side)
                    .map(limit -> new Bound(limit.value(), !limit.included()))
                    .orElse(null);
            List<BigDecimal> steps = constraints.places().stream()
                    .mapToObj(BigDecimal.ONE::movePointLeft)
                    .toList();
            return new Shape.Numeric(number.precision(), number.min(), number.max(), steps, number.finite())
                    .within(bound.apply(-1), bound.apply(1));
        }
        if (scalar instanceof Shape.Chars chars) {
            Stream<String> patterns = Stream.concat(
                    constraints.named("Pattern").stream()
                            .map(pattern -> (String) Constraints.member(pattern, "regexp")),
                    constraints.has("NotBlank") ? Stream.of("[!-~].*") : Stream.empty());
            return new Shape.Chars(
                    chars.length().and(size),
                    patterns.map(TextPattern::ofJava).toList(),
                    constraints.has("Email") ? Format.EMAIL : chars.format());
        }
        return scalar instanceof Shape.Blob ? new Shape.Blob(size) : scalar;
    }

    private static Shape underived(Class<?> type) {
        return new Shape.Unsupported("no value can be derived for " + type.getName());
    }
}
