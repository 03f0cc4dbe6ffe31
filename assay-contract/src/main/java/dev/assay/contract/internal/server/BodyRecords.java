package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Bool;
import dev.assay.contract.internal.model.Value.Null;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.wire.JsonText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the records in a body, such as the orders of a listing, and tells whether two are the same thing. */
final class BodyRecords {
    private static final int MAX_LISTED = 100;
    private static final Pattern ID = Pattern.compile("id|uuid|slug|.*(Id|ID|_id)");
    private static final Pattern OF_THE_EXCHANGE =
            Pattern.compile("(?i)(request|trace|correlation)_?id|errors|warnings|messages");

    private BodyRecords() {}

    /** The member that holds the record, if the body is only an envelope such as {@code {"data": ...}}. */
    static Optional<String> envelope(Value body) {
        return body instanceof Obj object
                ? object.members().keySet().stream()
                        .filter(name -> object.members().size() == 1 || isWrapped(object, name))
                        .filter(name -> object.members().get(name) instanceof Obj)
                        .findFirst()
                : Optional.empty();
    }

    /** A body with an id of its own is the record itself, and one with a list beside the object is a page. */
    private static boolean isWrapped(Obj body, String member) {
        boolean isBesideOutcome =
                Stream.of("success", "ok").anyMatch(flag -> body.members().get(flag) instanceof Bool)
                        && ownMembers(body)
                                        .map(body.members()::get)
                                        .filter(value -> value instanceof Obj || value instanceof Arr)
                                        .count()
                                == 1;
        return member.equals("data")
                ? body.get("id").isEmpty()
                : (member.equals("result") || isBesideOutcome) && !hasId(body);
    }

    /** Under any of the usual names. */
    static boolean hasId(Obj record) {
        return ownMembers(record).anyMatch(ID.asMatchPredicate());
    }

    private static Stream<String> ownMembers(Obj body) {
        return body.members().keySet().stream()
                .filter(OF_THE_EXCHANGE.asMatchPredicate().negate());
    }

    /** The one record that a body is. A bare scalar, such as a new id, becomes the member {@code value}. */
    static Obj single(Value body) {
        if (body instanceof Obj object) {
            return envelope(body)
                    .map(name -> single(object.get(name).orElseThrow()))
                    .orElse(object);
        }
        return body instanceof Arr || body == Null.NULL || body.equals(new Str(""))
                ? Obj.EMPTY
                : Obj.EMPTY.with("value", body);
    }

    /** The items of a listing, which is a list or holds some. HAL keeps them one level down. */
    static List<Obj> listed(Value body) {
        Obj holder = single(body).members().get("_embedded") instanceof Obj embedded ? embedded : single(body);
        Stream<Value> lists = body instanceof Arr ? Stream.of(body) : holder.members().values().stream();
        return lists.flatMap(
                        list -> list instanceof Arr all ? all.items().stream().limit(MAX_LISTED) : Stream.empty())
                .map(BodyRecords::single)
                .toList();
    }

    static Obj merged(Obj under, Obj over) {
        Map<String, Value> members = new LinkedHashMap<>(under.members());
        members.putAll(over.members());
        return new Obj(members);
    }

    /** Whether both have an id, and those differ. */
    static boolean differInId(Obj first, Obj second) {
        return Stream.of(first, second)
                        .flatMap(record -> record.get("id").stream())
                        .map(JsonText::plain)
                        .distinct()
                        .count()
                > 1;
    }

    /** Whether a member that both have differs. */
    static boolean differ(Obj first, Obj second) {
        return first.members().keySet().stream()
                .anyMatch(
                        name -> second.get(name).isPresent() && !first.get(name).equals(second.get(name)));
    }

    /** Each scalar that says something, with the name of its member. Blanks, zeros and flags are in any answer. */
    static Set<Map.Entry<String, String>> facts(Value body) {
        return facts("", body).collect(Collectors.toCollection(HashSet::new));
    }

    private static Stream<Map.Entry<String, String>> facts(String name, Value value) {
        if (value instanceof Obj object) {
            return object.members().entrySet().stream().flatMap(member -> facts(member.getKey(), member.getValue()));
        }
        if (value instanceof Arr list) {
            return list.items().stream().flatMap(item -> facts(name, item));
        }
        return value instanceof Bool
                        || Set.of(Null.NULL, Num.of(0), new Str("")).contains(value)
                ? Stream.empty()
                : Stream.of(Map.entry(name, JsonText.plain(value)));
    }
}
