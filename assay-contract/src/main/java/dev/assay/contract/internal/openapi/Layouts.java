package dev.assay.contract.internal.openapi;

import dev.assay.contract.internal.model.Encoding;
import dev.assay.contract.internal.model.Encoding.Style;
import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Layout;
import dev.assay.contract.internal.model.Member;
import dev.assay.contract.internal.model.Place;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Size;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.wire.MediaType;
import dev.assay.contract.internal.wire.Texts;
import dev.assay.internal.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads parameters, headers and bodies. */
record Layouts(Documents documents, Schemas schemas) {
    /** OpenAPI ignores parameters with the first three names, and HTTP owns the rest. */
    private static final Set<String> RESERVED_HEADERS = Set.of(
            "accept", "content-type", "authorization", "content-length", "transfer-encoding", "connection", "host");

    private static final Pattern LABEL = Pattern.compile("\\{([^{}]+)}");

    List<Layout> ofRequest(String path, Element item, Element operation) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Element listed : Stream.concat(
                        item.get("parameters").items().stream(), operation.get("parameters").items().stream())
                .toList()) {
            Element parameter = documents.followed(listed);
            Field field = parameter(
                    parameter.get("name").requiredText(),
                    choice(parameter.get("in"), List.of(Place.PATH, Place.QUERY, Place.HEADER, Place.COOKIE)),
                    parameter);
            if (field.place() == Place.PATH && !path.contains("{" + field.name() + "}")) {
                throw parameter.error("the path has no {" + field.name() + "}");
            }
            if (field.place() != Place.HEADER
                    || !RESERVED_HEADERS.contains(field.name().toLowerCase(Locale.ROOT))) {
                fields.put(field.place() + " " + field.name(), field);
            }
        }
        LABEL.matcher(path)
                .results()
                .map(label -> label.group(1))
                .filter(label -> !fields.containsKey(Place.PATH + " " + label))
                .findFirst()
                .ifPresent(label -> {
                    throw operation.error("no parameter describes the path's {" + label + "}");
                });
        Element body = documents.followed(operation.get("requestBody"));
        List<Field> bodies = bodies(body, body.get("required").isTrue());
        List<Field> writable = bodies.stream()
                .filter(field -> MediaType.of(field.encoding().mediaType()).canCarry(field.shape()))
                .toList();
        return layouts(
                fields.values(),
                !writable.isEmpty()
                        ? writable
                        : bodies.stream()
                                .map(field -> field.shaped(new Shape.Unsupported(
                                        "Assay cannot write " + field.encoding().mediaType())))
                                .toList());
    }

    List<Layout> ofResponse(Element response, boolean mayHaveBody) {
        List<Field> headers = response.get("headers").entries().entrySet().stream()
                .filter(header -> !header.getKey().equalsIgnoreCase(MediaType.HEADER))
                .map(header -> parameter(header.getKey(), Place.HEADER, documents.followed(header.getValue())))
                .toList();
        return layouts(headers, mayHaveBody ? bodies(response, true) : List.of());
    }

    private static List<Layout> layouts(Collection<Field> parameters, List<Field> bodies) {
        List<Field> keyed = parameters.stream()
                .map(field -> {
                    boolean isShared = field.name().equals(Field.BODY)
                            || parameters.stream()
                                            .filter(other -> other.name().equals(field.name()))
                                            .count()
                                    > 1;
                    return isShared
                            ? new Field(
                                    Text.word(field.place()) + "." + field.name(),
                                    field.name(),
                                    field.place(),
                                    field.member(),
                                    field.encoding(),
                                    field.examples())
                            : field;
                })
                .toList();
        return bodies.isEmpty()
                ? List.of(new Layout(keyed))
                : bodies.stream()
                        .map(body -> new Layout(
                                Stream.concat(keyed.stream(), Stream.of(body)).toList()))
                        .toList();
    }

    private Field parameter(String name, Place place, Element parameter) {
        if ((place == Place.HEADER || place == Place.COOKIE) && !name.matches("[\\w!#$%&'*+.^`|~-]+")) {
            throw parameter.error(Text.quoted(name) + " cannot be the name of a " + Text.word(place));
        }
        Optional<Map.Entry<String, Element>> content =
                parameter.get("content").entries().entrySet().stream().findFirst();
        Element holder = content.map(Map.Entry::getValue).orElse(parameter);
        Member read = schemas.member(
                name,
                holder.get("schema"),
                place == Place.PATH || parameter.get("required").isTrue());
        Shape shape = holder.has("schema") ? read.shape() : Shape.Chars.of(null);
        Member member = new Member(shape, read.required(), null, read.fallback(), read.isToken());
        Style usual = place == Place.PATH || place == Place.HEADER ? Style.SIMPLE : Style.FORM;
        Encoding encoding = encoding(
                parameter,
                usual,
                content.map(Map.Entry::getKey).orElse(""),
                parameter.get("allowEmptyValue").isTrue());
        return new Field(name, name, place, member, encoding, examples(holder));
    }

    private List<Field> bodies(Element owner, boolean required) {
        List<Field> bodies = new ArrayList<>();
        owner.get("content").entries().forEach((type, media) -> {
            if (!type.matches("[ -~]+")) {
                throw media.error("this is not a media type");
            }
            Map<String, Encoding> parts = new HashMap<>();
            media.get("encoding")
                    .entries()
                    .forEach((name, part) -> parts.put(
                            name,
                            encoding(
                                    part,
                                    Style.FORM,
                                    part.get("contentType").text().orElse(""),
                                    true)));
            boolean isRaw = !media.has("schema") && !MediaType.of(type).isJson();
            Shape shape = isRaw
                    ? new Shape.Blob(Size.ANY)
                    : schemas.member(Field.BODY, media.get("schema"), required).shape();
            bodies.add(new Field(
                    Field.BODY,
                    Field.BODY,
                    Place.BODY,
                    Member.of(shape, required),
                    new Encoding(Style.FORM, true, type, true, parts),
                    parsed(examples(media), shape)));
        });
        return bodies;
    }

    /** Models often give the example of an object as a block of JSON text. */
    private static List<Value> parsed(List<Value> examples, Shape shape) {
        boolean isText = shape.as(Shape.Chars.class).isPresent();
        return examples.stream()
                .map(example -> !isText && example instanceof Str json ? Texts.document(json.text()) : example)
                .toList();
    }

    private static Encoding encoding(Element holder, Style usual, String mediaType, boolean mayBeEmpty) {
        Style style = holder.has("style")
                ? choice(holder.get("style"), List.copyOf(EnumSet.range(Style.SIMPLE, Style.DEEP_OBJECT)))
                : usual;
        return new Encoding(style, holder.get("explode").flag(style == Style.FORM), mediaType, mayBeEmpty, Map.of());
    }

    private List<Value> examples(Element holder) {
        Element schema = documents.followed(holder.get("schema"));
        List<Element> found = new ArrayList<>(List.of(holder.get("example")));
        if (holder.get("examples").content() instanceof Obj) {
            holder.get("examples")
                    .entries()
                    .values()
                    .forEach(example -> found.add(documents.followed(example).get("value")));
        }
        found.add(schema.get("example"));
        if (schema.get("examples").content() instanceof Arr) {
            found.addAll(schema.get("examples").items());
        }
        Map<String, Value> members = new LinkedHashMap<>();
        schema.get("properties")
                .entries()
                .forEach((name, property) -> documents
                        .followed(property)
                        .get("example")
                        .value()
                        .ifPresent(value -> members.put(name, value)));
        Stream<Value> assembled = members.isEmpty() ? Stream.empty() : Stream.of(new Obj(members));
        return Stream.concat(found.stream().flatMap(example -> example.value().stream()), assembled)
                .distinct()
                .toList();
    }

    /** A constant by its name in camel case. */
    private static <E extends Enum<E>> E choice(Element word, List<E> constants) {
        String written = word.requiredText();
        return constants.stream()
                .filter(constant -> constant.name().replace("_", "").equalsIgnoreCase(written))
                .findFirst()
                .orElseThrow(() -> word.error("'" + written + "' is not known here"));
    }
}
