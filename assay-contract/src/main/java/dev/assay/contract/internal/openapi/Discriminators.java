package dev.assay.contract.internal.openapi;

import dev.assay.contract.internal.model.Member;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Str;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Works out which schemas a discriminator chooses between, and the tags of each. */
final class Discriminators {
    private final Documents documents;
    private final Element components;
    private final Map<String, List<Element>> heirs = new HashMap<>();

    Discriminators(Documents documents, Element components) {
        this.documents = documents;
        this.components = components;
        for (Element schema : components.entries().values()) {
            parentsOf(schema)
                    .forEach(parent -> heirs.computeIfAbsent(parent.address(), address -> new ArrayList<>())
                            .add(schema));
        }
    }

    /** The schemas with a discriminator that this one includes through {@code allOf}. */
    List<Element> parentsOf(Element schema) {
        return schema.get("allOf").items().stream()
                .filter(part -> part.has("$ref"))
                .map(documents::followed)
                .filter(parent -> parent.get("discriminator").has("propertyName"))
                .toList();
    }

    /** Those that it lists, or else those that it maps to and those that extend it. */
    List<Element> optionsOf(Element parent) {
        List<Element> listed =
                parent.get(parent.has("oneOf") ? "oneOf" : "anyOf").items();
        if (!listed.isEmpty()) {
            return listed.stream().map(documents::followed).toList();
        }
        Map<String, Element> options = new LinkedHashMap<>();
        Stream.concat(mapping(parent).values().stream(), heirs.getOrDefault(parent.address(), List.of()).stream())
                .forEach(option -> options.put(option.address(), option));
        return List.copyOf(options.values());
    }

    boolean isOption(Element parent, Element schema) {
        return optionsOf(parent).stream().anyMatch(option -> option.address().equals(schema.address()));
    }

    /** Requires the tag that selects an option. One that is written in place has no name to serve as its tag. */
    Shape tag(Element parent, Element option) {
        List<Value> mapped = mapping(parent).entrySet().stream()
                .filter(entry -> entry.getValue().address().equals(option.address()))
                .<Value>map(entry -> new Str(entry.getKey()))
                .toList();
        String property = parent.get("discriminator").get("propertyName").requiredText();
        Element own = documents.followed(option.get("properties").get(property));
        if (mapped.isEmpty()
                && (option.pointer().matches(".*/(one|any)Of/\\d+") || own.has("enum") || own.has("const"))) {
            return Shape.Simple.ANYTHING;
        }
        Shape tags = new Shape.Enumeration(mapped.isEmpty() ? List.of(new Str(option.name())) : mapped);
        return Shape.Struct.of("", Map.of(property, Member.of(tags, true)));
    }

    private Map<String, Element> mapping(Element parent) {
        Map<String, Element> targets = new LinkedHashMap<>();
        parent.get("discriminator")
                .get("mapping")
                .entries()
                .forEach((tag, target) -> targets.put(
                        tag,
                        documents.followed(
                                components.has(target.requiredText())
                                        ? components.get(target.requiredText())
                                        : documents.target(target))));
        return targets;
    }
}
