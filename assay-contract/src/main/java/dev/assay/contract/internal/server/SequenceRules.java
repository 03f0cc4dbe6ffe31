package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.WireProtocol;
import dev.assay.contract.internal.wire.JsonText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares an answer with the exchanges that came before it. It is pure. */
record SequenceRules(WireProtocol protocol) {
    /** The members that the updates set and a read still shows as they were, if that is so of them all. */
    List<String> lost(ProbeExchange read) {
        List<ProbeExchange> steps = read.probe().before();
        Obj before = recordOf(steps.get(0));
        Obj after = recordOf(read);
        List<String> changed = steps.stream()
                .skip(1)
                .flatMap(update -> changes(update, before).stream())
                .distinct()
                .toList();
        // With one update, the answer claims what it shows. Members that a read never shows say nothing either way.
        List<String> claimed = changed.stream()
                .filter(name -> steps.size() == 2
                        && recordOf(steps.get(1))
                                .get(name)
                                .equals(sentIn(steps.get(1)).get(name)))
                .toList();
        List<String> judged = claimed.isEmpty() ? changed : claimed;
        return read.isAccepted()
                        && judged.stream().allMatch(name -> before.get(name).equals(after.get(name)))
                ? judged
                : List.of();
    }

    /** Whether the other user's answer holds what the owner was shown, beyond what a made-up id also gets. */
    boolean reveals(ProbeExchange foreign) {
        List<ProbeExchange> steps = foreign.probe().before();
        ProbeExchange own = steps.get(0);
        Optional<ProbeExchange> ofNothing = steps.stream().skip(1).findFirst();
        if (!foreign.isAccepted()) {
            return false;
        }
        if (ofNothing.filter(other -> !other.isAccepted()).isPresent()
                && Arrays.equals(own.response().body(), foreign.response().body())) {
            return true;
        }
        Value body = foreign.body(protocol);
        Set<Map.Entry<String, String>> owned = BodyRecords.facts(own.body(protocol));
        Set<String> labels = ResourcePaths.labelsOf(foreign.probe()).stream()
                .map(JsonText::plain)
                .collect(Collectors.toSet());
        boolean isListing = !own.operation().route().equals(foreign.operation().route());
        Stream<? extends Value> shown = isListing ? BodyRecords.listed(body).stream() : Stream.of(body);
        return shown.filter(record -> !BodyRecords.differInId(BodyRecords.single(record), recordOf(own)))
                .anyMatch(record -> {
                    Set<Map.Entry<String, String>> facts = BodyRecords.facts(record);
                    facts.removeIf(fact -> labels.contains(fact.getValue()));
                    ofNothing
                            .filter(ProbeExchange::isAccepted)
                            .ifPresent(other -> facts.removeAll(BodyRecords.facts(other.body(protocol))));
                    return 2 * facts.stream().filter(owned::contains).count() > facts.size();
                });
    }

    /** Whether the owner now finds the resource gone, or holding what the other user sent. */
    boolean showsForeignWrite(ProbeExchange own) {
        List<ProbeExchange> steps = own.probe().before();
        ProbeExchange write = steps.get(steps.size() - 1);
        if (write.operation().method().equals("DELETE")) {
            // A server that looks for the owner first forbids what is no longer there.
            boolean isNowForbidden = own.status() == 403 && write.isAccepted() && steps.size() > 1;
            return own.status() == 404 || own.status() == 410 || isNowForbidden;
        }
        Obj before = recordOf(steps.get(0));
        Set<String> newWords = words(own.body(protocol));
        newWords.removeAll(words(steps.get(0).body(protocol)));
        return own.isAccepted()
                && (changes(write, before).stream().anyMatch(name -> shows(recordOf(own), name, sentIn(write)))
                        || words(write.probe().body()).stream().anyMatch(newWords::contains));
    }

    /** The texts at any depth, which is all that a JSON Patch has in common with its result. A number may be a count. */
    private static Set<String> words(Value body) {
        return BodyRecords.facts(body).stream()
                .map(Map.Entry::getValue)
                .filter(text -> text.chars().anyMatch(Character::isLetter))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean shows(Obj record, String name, Obj sent) {
        Function<Obj, Optional<String>> text =
                each -> each.get(name).map(value -> JsonText.plain(value).toLowerCase(Locale.ROOT));
        return record.get(name).equals(sent.get(name)) || text.apply(record).equals(text.apply(sent));
    }

    private static List<String> changes(ProbeExchange update, Obj before) {
        Obj sent = sentIn(update);
        return sent.members().keySet().stream()
                .filter(name -> !sent.get(name).equals(before.get(name)))
                .toList();
    }

    private static Obj sentIn(ProbeExchange write) {
        return BodyRecords.single(write.probe().body());
    }

    private Obj recordOf(ProbeExchange exchange) {
        return BodyRecords.single(exchange.body(protocol));
    }
}
