package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.server.LabelGuesses.Guess;
import dev.assay.contract.internal.server.LabelGuesses.Strength;
import dev.assay.contract.internal.server.Resource.Origin;
import dev.assay.contract.internal.wire.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the resources that an exchange made or showed. It tries each guess at their labels with a read. */
final class ResourceFinder {
    private static final int MAX_LISTED = 5;
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z\\d][\\w-]*");

    private final ProbeSession session;
    private final Function<Operation, OperationProber> probers;
    private final Map<List<String>, String> confirmedRules = new HashMap<>();

    ResourceFinder(ProbeSession session, Function<Operation, OperationProber> probers) {
        this.session = session;
        this.probers = probers;
    }

    /** What an accepted write made. A read is spared if one has already shown how this operation names its resources. */
    Optional<Resource> made(ResourcePath path, ProbeExchange write, boolean alwaysReads) {
        Value body = write.body(session.protocol());
        Obj sent = BodyRecords.single(write.probe().body());
        if (session.paths().patternOf(write.operation()).equals(path.pattern())) {
            // The request itself named it. Only a PUT promises that it can then be read there.
            Strength strength = write.operation().method().equals("PUT") ? Strength.STATED : Strength.NAMED;
            Guess named = new Guess(ResourcePaths.labelsOf(write.probe()), "path", strength);
            return Optional.of(readable(path, write, named, Obj.EMPTY, Origin.MADE)
                    .orElseGet(() ->
                            new Resource(named.labels(), sent, Origin.MADE, write, null, strength == Strength.STATED)));
        }
        // A list may as well hold what was there before.
        return body instanceof Arr
                ? Optional.empty()
                : identified(path, write, BodyRecords.single(body), sent, Origin.MADE, Strength.POSSIBLE, alwaysReads);
    }

    /** What an accepted read showed, by guesses that are at least this strong. */
    List<Resource> listed(ResourcePath path, ProbeExchange read, Origin origin, Strength weakest) {
        Value body = read.body(session.protocol());
        List<Obj> items = BodyRecords.listed(body);
        boolean isRecord = body instanceof Obj
                && (items.isEmpty() || BodyRecords.single(body).get("id").isPresent());
        List<Resource> found = new ArrayList<>();
        for (Obj record :
                isRecord ? List.of(BodyRecords.single(body)) : items.subList(0, Math.min(MAX_LISTED, items.size()))) {
            identified(path, read, record, Obj.EMPTY, origin, weakest, false).ifPresent(found::add);
        }
        return found;
    }

    /** A read of a resource, by the operation with the shortest path that has one. */
    Optional<ProbeRequest> readOf(ResourcePath path, List<Value> labels) {
        return readerOf(path)
                .flatMap(reader -> session.paths()
                        .bound(reader, labels)
                        .flatMap(bound -> probers.apply(reader).plain(bound)));
    }

    ProbeExchange send(ProbeRequest probe) {
        return probers.apply(probe.operation()).send(probe);
    }

    private Optional<Resource> identified(
            ResourcePath path,
            ProbeExchange source,
            Obj answered,
            Obj sent,
            Origin origin,
            Strength weakest,
            boolean alwaysReads) {
        boolean readsWhole = readerOf(path).filter(session.paths()::actsOnWhole).isPresent();
        List<Guess> guesses = new LabelGuesses(session.paths(), session.links(), path, source)
                .in(answered, sent).stream()
                        .filter(guess -> guess.strength().compareTo(weakest) <= 0)
                        .filter(guess -> readsWhole || guess.strength() != Strength.POSSIBLE)
                        .toList();
        List<String> key = List.of(path.pattern(), session.paths().patternOf(source.operation()));
        Optional<Guess> confirmed = guesses.stream()
                .filter(guess -> guess.rule().equals(confirmedRules.get(key)))
                .findFirst();
        if (confirmed.isEmpty() || alwaysReads) {
            for (Guess guess : Stream.concat(confirmed.stream(), guesses.stream())
                    .distinct()
                    .toList()) {
                Optional<Resource> resource = readable(path, source, guess, answered, origin);
                if (resource.isPresent()) {
                    confirmedRules.put(key, guess.rule());
                    return resource;
                }
            }
        }
        boolean isCollection = key.get(1).equals(path.collection());
        Predicate<Guess> isStated = guess -> guess.strength() == Strength.STATED
                && (isCollection || guess.rule().equals("link") || guess.rule().equals("Location"));
        // Odd text may have to be written in a way that no read has shown.
        Predicate<Guess> isProven = guess -> confirmed.equals(Optional.of(guess))
                && guess.labels().stream().map(JsonText::plain).allMatch(PLAIN.asMatchPredicate());
        return confirmed
                .or(() -> guesses.stream()
                        .filter(guess -> guess.strength() != Strength.POSSIBLE)
                        .filter(guess ->
                                isCollection || guess.rule().equals("link") || isStated.test(guess) || !readsWhole)
                        .findFirst())
                .map(guess -> new Resource(
                        guess.labels(),
                        BodyRecords.merged(sent, answered),
                        origin,
                        source,
                        null,
                        isStated.or(isProven).test(guess)));
    }

    private Optional<Resource> readable(
            ResourcePath path, ProbeExchange source, Guess guess, Obj answered, Origin origin) {
        Optional<ProbeExchange> read = readOf(path, guess.labels())
                .map(probe -> send(probe.after(source)))
                .filter(ProbeExchange::isAccepted);
        boolean isWhole =
                read.filter(any -> session.paths().actsOnWhole(any.operation())).isPresent();
        Obj shown = isWhole ? BodyRecords.single(read.get().body(session.protocol())) : Obj.EMPTY;
        // A wrong guess may name another resource, as an issue's id may be another's number.
        if (read.isEmpty() || (!guess.rule().equals("link") && BodyRecords.differInId(answered, shown))) {
            return Optional.empty();
        }
        Value last = guess.labels().get(guess.labels().size() - 1);
        // So may any small number, such as a quantity.
        if (guess.strength() == Strength.POSSIBLE
                && JsonText.plain(last).matches("\\d+")
                && BodyRecords.differ(BodyRecords.single(source.probe().body()), shown)) {
            return Optional.empty();
        }
        boolean isCertain = guess.strength() == Strength.STATED
                || shown.members().values().stream().map(JsonText::plain).anyMatch(JsonText.plain(last)::equals);
        return Optional.of(new Resource(
                guess.labels(),
                BodyRecords.merged(answered, shown),
                origin,
                source,
                isWhole ? read.get() : null,
                isCertain));
    }

    Optional<Operation> readerOf(ResourcePath path) {
        return session.paths().on(path).stream()
                .filter(operation -> operation.method().equals("GET"))
                .findFirst();
    }
}
