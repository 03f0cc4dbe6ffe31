package dev.assay.contract.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Malformed;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Bytes;
import dev.assay.contract.internal.model.Value.Obj;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The content of a message, in the media type of its field. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Body(String contentType, byte[] content) {
    static Body of(Field field, Value value) {
        MediaType type = MediaType.of(field.encoding().mediaType()).concrete(field.shape());
        if (value instanceof Obj form && type.isMultipart()) {
            return Multipart.write(form, field.encoding());
        }
        if (value instanceof Obj form && type.isForm()) {
            List<Pair> pairs = form.members().entrySet().stream()
                    .flatMap(
                            member -> styles(field, member.getKey()).pairs(member.getValue(), Percent::encode).stream())
                    .toList();
            return new Body(type.toString(), Pair.join(pairs, "&").getBytes(UTF_8));
        }
        if (value instanceof Bytes bytes) {
            return new Body(type.toString(), bytes.content());
        }
        if (type.isJson()) {
            return new Body(type.toString(), JsonText.write(value).getBytes(UTF_8));
        }
        boolean needsCharset =
                type.essence().startsWith("text/") && type.parameter("charset").isEmpty();
        return new Body(
                type + (needsCharset ? "; charset=utf-8" : ""),
                JsonText.plain(value).getBytes(type.charset()));
    }

    /** Whether the content can be read as the field's shape. XML, for one, cannot. */
    boolean isReadableAs(Field field) {
        MediaType type = MediaType.of(contentType);
        return type.canCarry(field.shape());
    }

    Value read(Field field) throws Malformed {
        MediaType type = MediaType.of(contentType);
        if (field.shape().as(Shape.Blob.class).isPresent()) {
            return Bytes.of(content);
        }
        if (type.isJson()) {
            return JsonText.readBody(content, type.charset());
        }
        if (type.isMultipart()) {
            return Multipart.read(content, type, structure(field), field.encoding());
        }
        String text = new String(content, type.charset());
        return type.isForm()
                ? form(Pair.split(text, "&", Percent::decodeForm), field)
                : Texts.typed(text, field.shape());
    }

    private static Value form(List<Pair> pairs, Field field) {
        Set<String> declared = structure(field).members().keySet();
        Set<String> names = new LinkedHashSet<>(declared);
        boolean hasNested = declared.stream()
                .anyMatch(
                        name -> structure(field).at(name).as(Shape.Struct.class).isPresent());
        if (!hasNested) {
            pairs.forEach(pair -> names.add(pair.name()));
        }
        Map<String, Value> members = new LinkedHashMap<>();
        names.forEach(
                name -> styles(field, name).fromPairs(pairs, declared).ifPresent(value -> members.put(name, value)));
        return new Obj(members);
    }

    private static Styles styles(Field field, String name) {
        return new Styles(name, structure(field).at(name), field.encoding().part(name));
    }

    private static Shape.Struct structure(Field field) {
        return field.shape().as(Shape.Struct.class).orElseGet(() -> Shape.Struct.of("", Map.of()));
    }
}
