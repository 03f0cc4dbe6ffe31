package dev.assay.contract.internal.openapi;

import dev.assay.contract.internal.model.Bound;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Format;
import dev.assay.contract.internal.model.Member;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Size;
import dev.assay.contract.internal.model.TextPattern;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Bool;
import dev.assay.contract.internal.wire.MediaType;
import dev.assay.internal.text.Spelling;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The keywords of a schema that belong to one type. */
record TypedSchemas(Function<Element, Shape> nested, Documents documents) {
    /** OpenAPI has no mark for an idempotency token, so it is known by its name. */
    private static final Pattern TOKEN = Pattern.compile("(?i)(x-)?idempotency[-_]?(key|token)");

    private static final List<String> TYPES =
            List.of("object", "array", "string", "number", "integer", "boolean", "null");
    private static final Map<String, List<String>> KEYWORDS = Map.of(
            "object",
                    List.of(
                            "properties",
                            "required",
                            "additionalProperties",
                            "patternProperties",
                            "propertyNames",
                            "minProperties",
                            "maxProperties"),
            "array", List.of("items", "prefixItems", "minItems", "maxItems", "uniqueItems"),
            "string", List.of("minLength", "maxLength", "pattern"),
            "number", List.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"));

    Shape of(Element schema) {
        try {
            Element type = schema.get("type");
            if (type.exists()) {
                List<Element> names = type.content() instanceof Arr ? type.items() : List.of(type);
                return Shape.any(names.stream()
                        .map(name -> typed(name.text().orElse("null"), schema))
                        .toList());
            }
            List<Shape> implied = TYPES.stream()
                    .filter(name ->
                            KEYWORDS.getOrDefault(name, List.of()).stream().anyMatch(schema::has))
                    .map(name -> typed(name, schema))
                    .toList();
            return !implied.isEmpty()
                    ? new Shape.Loose(implied)
                    : isBinary(schema) ? new Shape.Blob(Size.ANY) : Shape.Simple.ANYTHING;
        } catch (PatternSyntaxException e) {
            return new Shape.Unsupported(
                    String.valueOf(schema.error("its pattern cannot be read: " + e.getDescription())
                            .getMessage()));
        }
    }

    Member member(String name, Element schema, boolean required) {
        Element target = documents.followed(schema);
        Function<String, Element> keyword = word -> schema.has(word) ? schema.get(word) : target.get(word);
        Direction only = keyword.apply("readOnly").isTrue()
                ? Direction.RESPONSE
                : keyword.apply("writeOnly").isTrue() ? Direction.REQUEST : null;
        return new Member(
                nested.apply(schema),
                required,
                only,
                keyword.apply("default").content(),
                TOKEN.matcher(name).matches());
    }

    private Shape typed(String type, Element schema) {
        return switch (type) {
            case "null" -> Shape.Simple.NULL;
            case "boolean" -> Shape.Simple.BOOLEAN;
            case "integer", "number" -> number(type, schema);
            case "string" -> string(schema);
            case "array" -> list(schema);
            case "object" -> structure(schema);
            default -> throw schema.get("type").error("'" + type + "' is not a type. " + Spelling.hint(type, TYPES));
        };
    }

    private static Shape number(String type, Element schema) {
        Shape.Numeric base = switch (type + " " + schema.get("format").text().orElse("")) {
            case "integer int32" -> Shape.Numeric.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "integer int64" -> Shape.Numeric.integer(Long.MIN_VALUE, Long.MAX_VALUE);
            case "number float" -> Shape.Numeric.of(Shape.Precision.FLOAT);
            case "number double" -> Shape.Numeric.of(Shape.Precision.DOUBLE);
            default -> Shape.Numeric.of(type.equals("integer") ? Shape.Precision.INTEGER : Shape.Precision.DECIMAL);
        };
        List<BigDecimal> steps = schema.get("multipleOf").number().stream().toList();
        if (steps.stream().anyMatch(step -> step.signum() <= 0)) {
            throw schema.get("multipleOf").error("must be more than zero");
        }
        return new Shape.Numeric(base.precision(), base.min(), base.max(), steps, true)
                .within(
                        bound(schema.get("minimum"), schema.get("exclusiveMinimum"), 1),
                        bound(schema.get("maximum"), schema.get("exclusiveMaximum"), -1));
    }

    /** In 3.0 the exclusive keyword is a flag on the other, and in 3.1 it is a bound of its own. */
    private static @Nullable Bound bound(Element limit, Element exclusive, int sign) {
        boolean isFlag = exclusive.content() instanceof Bool;
        Bound plain = limit.number()
                .map(amount -> new Bound(amount, isFlag && exclusive.isTrue()))
                .orElse(null);
        return isFlag
                ? plain
                : Bound.tighter(
                        plain,
                        exclusive
                                .number()
                                .map(amount -> new Bound(amount, true))
                                .orElse(null),
                        sign);
    }

    private static Shape string(Element schema) {
        Size length = size(schema, "Length");
        if (isBinary(schema)) {
            return new Shape.Blob(length);
        }
        Optional<Format> format = schema.get("format")
                .text()
                .flatMap(Format::named)
                .or(() -> schema.get("contentEncoding")
                        .text()
                        .filter("base64"::equals)
                        .map(encoding -> Format.BYTE));
        return new Shape.Chars(
                length,
                schema.get("pattern").text().map(TextPattern::of).stream().toList(),
                format.orElse(null));
    }

    private static boolean isBinary(Element schema) {
        return schema.get("format").text().equals(Optional.of("binary"))
                || (!schema.has("contentEncoding")
                        && schema.get("contentMediaType")
                                .text()
                                .filter(type -> !type.startsWith("text/")
                                        && !MediaType.of(type).isJson())
                                .isPresent());
    }

    private Shape list(Element schema) {
        return new Shape.Items(
                schema.get("prefixItems").items().stream().map(nested).toList(),
                nested.apply(schema.get("items")),
                size(schema, "Items"),
                schema.get("uniqueItems").isTrue());
    }

    private Shape structure(Element schema) {
        // Many models put "required: true" on a property, where it has no meaning.
        List<String> required = schema.get("required").content() instanceof Bool
                ? List.of()
                : schema.get("required").items().stream()
                        .map(Element::requiredText)
                        .toList();
        Map<String, Member> members = new LinkedHashMap<>();
        schema.get("properties")
                .entries()
                .forEach((name, property) -> members.put(name, member(name, property, required.contains(name))));
        Map<TextPattern, Shape> patterned = new LinkedHashMap<>();
        schema.get("patternProperties")
                .entries()
                .forEach((pattern, property) -> patterned.put(TextPattern.of(pattern), nested.apply(property)));
        Shape.Struct struct = new Shape.Struct(
                "",
                members,
                patterned,
                nested.apply(schema.get("additionalProperties")),
                nested.apply(schema.get("propertyNames")),
                size(schema, "Properties"));
        required.forEach(name -> members.putIfAbsent(name, Member.of(struct.at(name), true)));
        return struct;
    }

    private static Size size(Element schema, String noun) {
        return new Size(count(schema.get("min" + noun), 0), count(schema.get("max" + noun), Integer.MAX_VALUE));
    }

    private static int count(Element element, int otherwise) {
        BigDecimal count = element.number().orElse(BigDecimal.valueOf(otherwise));
        if (count.signum() < 0) {
            throw element.error("must be zero or more");
        }
        return count.min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue();
    }
}
