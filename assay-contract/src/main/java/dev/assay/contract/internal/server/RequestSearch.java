package dev.assay.contract.internal.server;

import static dev.assay.contract.internal.spec.ValuesNames.memberOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.contract.internal.model.DataShape;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.FieldLocation;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.MessageLayout;
import dev.assay.contract.internal.model.ShapeMember;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Null;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.spec.ValuesNames;
import dev.assay.contract.internal.values.Fullness;
import dev.assay.internal.choice.Discard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Looks for a plain, valid request that one operation accepts, since a server often asks for more than its model says. */
final class RequestSearch {
    private static final int MAX_SEARCHES = 3;
    private static final int MAX_SINGLE_MEMBERS = 12;

    /** Refusals that other values might get past. */
    private static final Set<Integer> OF_CONTENT = Set.of(400, 409, 422, 500);

    private final OperationProber prober;
    private final MessageLayout layout;
    private final Map<String, DataShape> shapes;
    private Recipe recipe = new Recipe(List.of(), false, Fullness.MINIMAL, Map.of());
    private int searches;

    /**
     * How to make a request.
     *
     * @param optional the keys of what it holds beside what is required
     * @param isRealistic whether its text is longer, and looks as the names of its members suggest
     */
    private record Recipe(List<String> optional, boolean isRealistic, Fullness fullness, Map<String, Value> example) {
        Recipe(List<String> optional, boolean isRealistic) {
            this(optional, isRealistic, Fullness.MINIMAL, Map.of());
        }
    }

    RequestSearch(OperationProber prober) {
        this.prober = prober;
        this.shapes = new TreeMap<>(ValuesNames.of(prober.operation()));
        // Many models fail to say that the body is required.
        this.layout = new MessageLayout(prober.operation().inputs().get(0).fields().stream()
                .map(field -> field.place() != FieldLocation.BODY
                        ? field
                        : new MessageField(
                                field.key(),
                                field.name(),
                                field.place(),
                                ShapeMember.of(field.shape(), true),
                                field.encoding(),
                                field.examples()))
                .toList());
    }

    /** Sends the kind of request that was last accepted, and others if that is refused for its content. */
    Optional<ProbeExchange> accepted(Map<String, Value> given) {
        Set<Value> tried = new HashSet<>();
        Optional<ProbeExchange> first = send(recipe, given, tried);
        if (first.isEmpty() || !OF_CONTENT.contains(first.get().status()) || searches == MAX_SEARCHES) {
            return first.filter(ProbeExchange::succeeded);
        }
        for (Recipe other : others(first.get())) {
            Optional<ProbeExchange> success = send(other, given, tried).filter(ProbeExchange::succeeded);
            if (success.isPresent()) {
                recipe = other;
                return success;
            }
        }
        searches++;
        return Optional.empty();
    }

    /** The same request with every optional flag of its body set, if it has any. */
    Optional<ProbeExchange> withFlags(Map<String, Value> given) {
        List<String> flags = shapes.keySet().stream()
                .filter(key -> layout.field(key).isEmpty() && !given.containsKey(key))
                .filter(key -> requireNonNull(shapes.get(key)).alternatives().contains(DataShape.Simple.BOOLEAN))
                .toList();
        Recipe flagged = new Recipe(
                Stream.concat(recipe.optional.stream(), flags.stream()).toList(),
                recipe.isRealistic,
                recipe.fullness,
                recipe.example);
        return flags.isEmpty()
                ? Optional.empty()
                : send(flagged, given, new HashSet<>()).filter(ProbeExchange::succeeded);
    }

    /** A request of the kind that was last accepted. */
    Optional<ProbeRequest> request(Map<String, Value> given) {
        return request(recipe, given);
    }

    private List<Recipe> others(ProbeExchange refused) {
        String complaint = ModelWords.squeezed(new String(refused.response().body(), UTF_8));
        List<String> optional = shapes.keySet().stream()
                .filter(key -> valueAt(refused.probe().input(), key).isEmpty())
                .toList();
        List<String> named = Stream.concat(
                        recipe.optional.stream(),
                        optional.stream().filter(key -> complaint.contains(ModelWords.squeezed(memberOf(key)))))
                .toList();
        List<Recipe> others = new ArrayList<>(List.of(
                new Recipe(named, false),
                new Recipe(named, true, Fullness.EXAMPLES, Map.of()),
                new Recipe(named, true)));
        prober.examples(layout).stream()
                .limit(2)
                .forEach(example -> others.add(new Recipe(List.of(), false, Fullness.MINIMAL, example)));
        others.add(new Recipe(List.copyOf(shapes.keySet()), true));
        optional.stream().limit(MAX_SINGLE_MEMBERS).forEach(key -> others.add(new Recipe(List.of(key), true)));
        return others;
    }

    private Optional<ProbeExchange> send(Recipe wanted, Map<String, Value> given, Set<Value> tried) {
        return request(wanted, given)
                .filter(probe -> prober.isAnswering() && tried.add(probe.input().values()))
                .map(prober::send);
    }

    private Optional<ProbeRequest> request(Recipe wanted, Map<String, Value> given) {
        try {
            Message input = prober.row(
                    layout,
                    wanted.fullness,
                    BodyRecords.merged(new Obj(wanted.example), new Obj(given)).members());
            List<String> added = Stream.concat(wanted.optional.stream(), prober.suppliedKeys().stream())
                    .toList();
            Message full = added.isEmpty() ? input : prober.row(layout, Fullness.MAXIMAL, given);
            for (String key : added) {
                input = valueAt(input, key).filter(value -> value != Null.NULL).isPresent()
                        ? input
                        : changed(input, key, valueAt(full, key));
            }
            for (String key : wanted.isRealistic ? shapes.keySet() : Set.<String>of()) {
                if (!given.containsKey(key)
                        && valueAt(input, key).orElse(Null.NULL) instanceof Str text
                        && text.text().matches("[a-z]{6}")) {
                    input = changed(input, key, Optional.of(new Str(realistic(memberOf(key), text.text()))));
                }
            }
            return prober.permitted(new Message(prober.operation().inputs().get(0), input.values()));
        } catch (Discard impossible) {
            // The operation's own turn says so.
            return Optional.empty();
        }
    }

    /** Twice the usual six letters are also Base64, and as long as most rules for a password ask. */
    private static String realistic(String name, String letters) {
        String squeezed = ModelWords.squeezed(name);
        return ModelWords.isPassword(name)
                ? letters + letters + "A1!"
                : squeezed.endsWith("email")
                        ? letters + "@example.com"
                        : squeezed.endsWith("url") ? "https://" + letters + ".invalid/" : letters + letters;
    }

    /** The input stays as it is if the change would make it invalid. */
    private static Message changed(Message input, String key, Optional<Value> value) {
        return value.map(present -> input.layout().field(key).isPresent()
                        ? input.with(key, present)
                        : input.values().members().get(MessageField.BODY) instanceof Obj body
                                ? input.with(MessageField.BODY, body.with(memberOf(key), present))
                                : input)
                .filter(next -> next.violations(Direction.REQUEST).isEmpty())
                .orElse(input);
    }

    private static Optional<Value> valueAt(Message input, String key) {
        return input.layout().field(key).isPresent()
                ? input.values().get(key)
                : input.values().members().get(MessageField.BODY) instanceof Obj body
                        ? body.get(memberOf(key))
                        : Optional.empty();
    }
}
