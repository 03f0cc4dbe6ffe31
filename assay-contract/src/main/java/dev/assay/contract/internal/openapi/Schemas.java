package dev.assay.contract.internal.openapi;

import dev.assay.contract.internal.model.Member;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Size;
import dev.assay.contract.internal.model.Value.Bool;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.wire.JsonText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns JSON Schema, in the dialects of both versions, into shapes. */
final class Schemas {
    private static final int MAX_CHAIN = 200;

    /** A base is a schema as its subtypes include it: without the choice between them. */
    private record Pending(Shape.Named shape, Element schema, boolean isBase) {}

    private final Documents documents;
    private final boolean isLegacy;
    private final TypedSchemas typed;
    private final Discriminators discriminators;
    private final Map<String, Pending> named = new LinkedHashMap<>();
    private final Deque<Pending> undefined = new ArrayDeque<>();

    Schemas(Documents documents, Element root) {
        this.documents = documents;
        this.isLegacy = root.get("openapi").requiredText().startsWith("3.0");
        this.typed = new TypedSchemas(this::shape, documents);
        this.discriminators = new Discriminators(
                documents, documents.followed(root.get("components")).get("schemas"));
    }

    /** A member whose shape, and every shape that it refers to, is defined. */
    Member member(String name, Element schema, boolean required) {
        Member member = typed.member(name, schema, required);
        List<Pending> defined = new ArrayList<>();
        for (Pending next = undefined.poll(); next != null; next = undefined.poll()) {
            next.shape.define(definition(next.schema, next.isBase));
            defined.add(next);
        }
        Set<Shape> grounded = Collections.newSetFromMap(new IdentityHashMap<>());
        defined.forEach(each -> requireGrounded(each.shape, each.schema, grounded, 0));
        return member;
    }

    private Shape shape(Element schema) {
        return definition(schema, false);
    }

    private Shape definition(Element schema, boolean isBase) {
        if (!schema.exists() || schema.content() instanceof Bool) {
            return schema.flag(true) ? Shape.Simple.ANYTHING : new Shape.Not(Shape.Simple.ANYTHING);
        }
        if (!(schema.content() instanceof Obj)) {
            throw schema.error("expected a schema");
        }
        List<Shape> parts = new ArrayList<>();
        if (schema.has("$ref")) {
            parts.add(reference(documents.target(schema.get("$ref")), false));
        }
        boolean nullable = schema.get("nullable").isTrue();
        // 3.0 ignores whatever stands beside a reference.
        if (!schema.has("$ref") || !isLegacy) {
            parts.add(nullable && schema.has("type") ? orNull(typed.of(schema)) : typed.of(schema));
            addListed(schema, parts);
            addComposed(schema, isBase, parts);
            addConditional(schema, parts);
        }
        boolean onlyWraps = !schema.has("type") || schema.has("allOf") || schema.has("oneOf") || schema.has("anyOf");
        return nullable && onlyWraps ? orNull(Shape.all(parts)) : Shape.all(parts);
    }

    private static void addListed(Element schema, List<Shape> parts) {
        boolean isText = schema.get("type").value().equals(Optional.of(new Str("string")));
        if (schema.has("enum")) {
            parts.add(new Shape.Enumeration(schema.get("enum").items().stream()
                    .flatMap(item -> item.value().stream())
                    .map(value -> isText && (value instanceof Num || value instanceof Bool)
                            ? new Str(JsonText.plain(value))
                            : value)
                    .toList()));
        }
        schema.get("const").value().ifPresent(value -> parts.add(new Shape.Enumeration(List.of(value))));
    }

    private void addComposed(Element schema, boolean isBase, List<Shape> parts) {
        for (Element part : schema.get("allOf").items()) {
            Element parent = documents.followed(part);
            boolean extendsIt =
                    parent.get("discriminator").has("propertyName") && discriminators.isOption(parent, schema);
            parts.add(extendsIt ? reference(parent, true) : shape(part));
            if (extendsIt && !isBase) {
                parts.add(discriminators.tag(parent, schema));
            }
        }
        if (schema.get("discriminator").has("propertyName")) {
            List<Shape> options = isBase
                    ? List.of()
                    : discriminators.optionsOf(schema).stream()
                            .map(option -> Shape.all(List.of(
                                    reference(option, option.address().equals(schema.address())),
                                    discriminators.tag(schema, option))))
                            .toList();
            // First, so that a subtype lends its name to the merged structure.
            parts.add(0, options.isEmpty() ? Shape.Simple.ANYTHING : Shape.any(options));
            return;
        }
        for (String keyword : List.of("oneOf", "anyOf")) {
            if (schema.has(keyword)) {
                parts.add(new Shape.Union(
                        schema.get(keyword).items().stream().map(this::shape).toList(), keyword.equals("oneOf")));
            }
        }
    }

    private void addConditional(Element schema, List<Shape> parts) {
        if (schema.has("not")) {
            parts.add(new Shape.Not(shape(schema.get("not"))));
        }
        if (schema.has("if")) {
            parts.add(either(shape(schema.get("if")), shape(schema.get("then")), shape(schema.get("else"))));
        }
        if (schema.has("contains") && !schema.get("minContains").value().equals(Optional.of(Num.of(0)))) {
            Shape wanted = shape(schema.get("contains"));
            Shape startsWithIt =
                    new Shape.Items(List.of(wanted), Shape.Simple.ANYTHING, new Size(1, Integer.MAX_VALUE), false);
            parts.add(Shape.any(List.of(
                    startsWithIt, new Shape.Not(new Shape.Items(List.of(), new Shape.Not(wanted), Size.ANY, false)))));
        }
        schema.get("dependentRequired")
                .entries()
                .forEach((name, others) -> parts.add(either(
                        having(Stream.of(name)),
                        having(others.items().stream().map(Element::requiredText)),
                        Shape.Simple.ANYTHING)));
        schema.get("dependentSchemas")
                .entries()
                .forEach(
                        (name, then) -> parts.add(either(having(Stream.of(name)), shape(then), Shape.Simple.ANYTHING)));
    }

    private Shape reference(Element target, boolean isBase) {
        return named.computeIfAbsent(target.address() + " " + isBase, key -> {
                    Pending pending = new Pending(new Shape.Named(target.name()), target, isBase);
                    undefined.add(pending);
                    return pending;
                })
                .shape;
    }

    /** A schema may contain itself in a member or an item, but not as one of its own parts. */
    private static void requireGrounded(Shape shape, Element origin, Set<Shape> grounded, int depth) {
        if (depth > MAX_CHAIN) {
            throw origin.error("the schema includes itself, or a chain of more than " + MAX_CHAIN + " others");
        }
        if (!grounded.contains(shape)) {
            List<Shape> parts = shape instanceof Shape.Named name
                    ? List.of(name.target())
                    : shape instanceof Shape.All all
                            ? all.parts()
                            : shape instanceof Shape.Union union
                                    ? union.options()
                                    : shape instanceof Shape.Not not ? List.of(not.excluded()) : List.of();
            parts.forEach(part -> requireGrounded(part, origin, grounded, depth + 1));
            grounded.add(shape);
        }
    }

    private static Shape either(Shape condition, Shape then, Shape otherwise) {
        return Shape.any(
                List.of(Shape.all(List.of(new Shape.Not(condition), otherwise)), Shape.all(List.of(condition, then))));
    }

    private static Shape having(Stream<String> names) {
        Map<String, Member> members = new LinkedHashMap<>();
        names.forEach(name -> members.put(name, Member.of(Shape.Simple.ANYTHING, true)));
        return Shape.Struct.of("", members);
    }

    private static Shape orNull(Shape shape) {
        return Shape.any(List.of(shape, Shape.Simple.NULL));
    }
}
