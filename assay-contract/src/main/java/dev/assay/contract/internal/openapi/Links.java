package dev.assay.contract.internal.openapi;

import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Link;
import dev.assay.contract.internal.model.Place;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Str;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a response's links. Parameters with an expression that is not understood are left to the generators. */
record Links(Documents documents) {
    private static final Pattern EXPRESSION =
            Pattern.compile("\\{?\\$(request|response)\\.(?:body(?:#([^}]*))?|(path|query|header)\\.([^}]+))}?");

    List<Link> of(Element response) {
        return response.get("links").entries().values().stream()
                .map(documents::followed)
                .map(this::link)
                .toList();
    }

    private Link link(Element link) {
        Map<String, Link.Source> sources = new LinkedHashMap<>();
        link.get("parameters")
                .entries()
                .forEach((name, written) -> written.value()
                        .flatMap(Links::source)
                        .ifPresent(source ->
                                sources.put(name.replaceFirst("^(path|query|header|cookie)\\.", ""), source)));
        link.get("requestBody").value().flatMap(Links::source).ifPresent(source -> sources.put(Field.BODY, source));
        return new Link(link.get("operationId").text().orElseGet(() -> nameAt(link.get("operationRef"))), sources);
    }

    /** Only a reference within the same model can name one of its operations. */
    private String nameAt(Element reference) {
        if (!reference.requiredText().startsWith("#")) {
            return "";
        }
        Element operation = documents.target(reference);
        List<String> steps = Element.steps(operation.pointer());
        return operation
                .get("operationId")
                .text()
                .orElse(steps.size() == 3 ? steps.get(2).toUpperCase(Locale.ROOT) + " " + steps.get(1) : "");
    }

    private static Optional<Link.Source> source(Value written) {
        if (!(written instanceof Str string) || !string.text().contains("$")) {
            return Optional.of(new Link.Constant(written));
        }
        Matcher expression = EXPRESSION.matcher(string.text());
        if (!expression.matches()) {
            return Optional.empty();
        }
        Direction from = Direction.valueOf(expression.group(1).toUpperCase(Locale.ROOT));
        return Optional.of(
                expression.group(3) == null
                        ? new Link.Taken(
                                from,
                                Place.BODY,
                                Field.BODY,
                                Element.steps(Objects.requireNonNullElse(expression.group(2), "")))
                        : new Link.Taken(
                                from,
                                Place.valueOf(expression.group(3).toUpperCase(Locale.ROOT)),
                                expression.group(4),
                                List.of()));
    }
}
