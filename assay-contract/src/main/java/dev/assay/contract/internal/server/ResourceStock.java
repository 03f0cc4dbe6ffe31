package dev.assay.contract.internal.server;

import static java.util.Objects.requireNonNull;

import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.server.LabelGuesses.Strength;
import dev.assay.contract.internal.server.Resource.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resources that are known to exist. When a kind is first needed, it makes or finds some, and their parents first. */
final class ResourceStock {
    private static final int MAX_PARENTS = 3;
    private static final int MAX_KEPT = 24;
    private static final int MAX_BORROWED = 6;
    private static final int MAX_GIVEN = 4;
    private static final Set<Integer> GONE = Set.of(301, 302, 307, 308, 404, 410);

    private final ProbeSession session;
    private final ResourcePaths paths;
    private final Function<Operation, OperationProber> probers;
    private final ResourceSources sources;
    private final ResourceFinder finder;
    private final boolean isDisposable;
    private final Map<ResourcePath, List<Resource>> kept = new LinkedHashMap<>();
    private final Map<ResourcePath, Making> makings = new HashMap<>();
    private final Map<List<Object>, Optional<ProbeExchange>> surveyed = new HashMap<>();
    private final ChangeableResources changeable = new ChangeableResources();

    /** A write that has made a resource, and what it was sent to. */
    record Making(Operation maker, Optional<Resource> home) {}

    ResourceStock(
            ProbeSession session,
            Function<Operation, OperationProber> probers,
            List<Operation> operations,
            boolean isDisposable) {
        this.isDisposable = isDisposable;
        this.session = session;
        this.paths = session.paths();
        this.probers = probers;
        this.sources = new ResourceSources(paths, session.links(), operations);
        this.finder = new ResourceFinder(session, probers);
    }

    ChangeableResources changeable() {
        return changeable;
    }

    ResourceFinder finder() {
        return finder;
    }

    /** Those that the user gave, then those that the check made, and then those from listings. */
    List<Resource> at(ResourcePath path) {
        // A kind that is being looked for has none yet, which ends a circle of kinds that need each other.
        if (kept.putIfAbsent(path, new ArrayList<>()) == null) {
            keep(path, given(path));
            if (!hasAny(path)) {
                make(path).ifPresent(made -> keep(path, List.of(made)));
                makeWithFlags(path).ifPresent(made -> keep(path, List.of(made)));
                keep(path, list(path));
            }
        }
        return List.copyOf(kept.getOrDefault(path, List.of()));
    }

    /** Looks again for the kinds that were not found, since other requests may have made some by now. */
    void forgetFailures() {
        kept.values().removeIf(List::isEmpty);
        surveyed.clear();
    }

    /** A new resource that nothing else uses, if one of its kind has been made before. */
    Optional<Resource> another(ResourcePath path) {
        at(path);
        Making known = makings.get(path);
        if (known == null) {
            return Optional.empty();
        }
        return make(path, known, false).or(() -> dropGone(path.parent()) ? make(path) : Optional.empty());
    }

    /** The ways in which such a resource is known to be made, or should be. */
    List<Making> makings(ResourcePath path) {
        Stream<Making> direct = sources.makers(path).stream()
                .filter(maker ->
                        sources.isLinked(path, maker) || paths.patternOf(maker).equals(path.collection()))
                .filter(maker -> probers.apply(maker).success().isPresent())
                .map(maker -> new Making(maker, homes(paths.of(maker), true).get(0)));
        Set<String> routes = new HashSet<>();
        return Stream.concat(Stream.ofNullable(makings.get(path)), direct)
                .filter(making -> routes.add(making.maker.route()))
                .toList();
    }

    /** Takes up the resources in an accepted exchange of an operation's own turn. */
    void learn(ProbeExchange exchange) {
        Operation operation = exchange.operation();
        session.links().learn(exchange);
        if (operation.method().equals("DELETE")) {
            return;
        }
        exchange.header("Location")
                .filter(any -> !operation.isSafe())
                .ifPresent(address -> paths.all().stream()
                        .filter(path -> path.labelsIn(address).isPresent())
                        .forEach(path -> sources.add(path, operation)));
        for (ResourcePath path : sources.ledToBy(operation)) {
            if (at(path).size() < MAX_KEPT) {
                keep(path, found(path, exchange, Optional.empty(), Strength.USUAL));
            }
            if (!operation.isSafe() && at(path).stream().anyMatch(resource -> exchange.equals(resource.source()))) {
                makings.putIfAbsent(
                        path,
                        new Making(operation, homes(paths.of(operation), true).get(0)));
            }
        }
    }

    /** Whether a read says that the resource has been deleted or renamed. It is then forgotten, with its parts. */
    boolean isGone(ResourcePath path, Resource resource) {
        ProbeExchange read = resource.read();
        boolean isGone = read != null && GONE.contains(finder.send(read.probe()).status());
        if (isGone) {
            drop(path, resource);
        }
        return isGone;
    }

    /** Whether any of the first resources of this kind, or of the kinds above it, turn out to be gone. */
    boolean dropGone(@Nullable ResourcePath path) {
        if (path == null) {
            return false;
        }
        boolean dropped = dropGone(path.parent());
        for (Resource resource :
                kept.getOrDefault(path, List.of()).stream().limit(MAX_PARENTS).toList()) {
            dropped |= isGone(path, resource);
        }
        return dropped;
    }

    void drop(ResourcePath path, Resource resource) {
        kept.entrySet()
                .removeIf(kind -> kind.getKey().isWithin(path)
                        && kind.getValue().removeIf(each -> each.isWithin(resource))
                        && kind.getValue().stream().noneMatch(Resource::mayBeChanged));
    }

    /** Values for the fields of a request to a resource, by key, with the ids of any others that it refers to. */
    Map<String, Value> valuesFor(Operation operation, Optional<Resource> resource) {
        Map<String, Value> values = new HashMap<>(session.references().of(operation, resource, this));
        values.putAll(session.links().next(operation));
        values.putAll(probers.apply(operation).supplied());
        resource.flatMap(known -> paths.bound(operation, known.labels())).ifPresent(values::putAll);
        resource.filter(Resource::mayBeChanged)
                .ifPresent(own -> changeable.add(paths.of(operation).orElse(null), own));
        return values;
    }

    private boolean hasAny(ResourcePath path) {
        return !kept.getOrDefault(path, List.of()).isEmpty();
    }

    private void keep(ResourcePath path, List<Resource> found) {
        List<Resource> all = kept.computeIfAbsent(path, any -> new ArrayList<>());
        found.stream()
                .filter(resource -> all.stream().noneMatch(resource::isWithin))
                .forEach(all::add);
        all.sort(Comparator.comparing(resource -> !resource.mayBeChanged()));
    }

    /** Those whose own labels the user gives for every operation. */
    private List<Resource> given(ResourcePath path) {
        List<Resource> given = new ArrayList<>();
        for (int turn = 0; turn < MAX_GIVEN; turn++) {
            List<Value> own = session.userValues().everywhere(path.ownLabels(), turn);
            if (own.size() < path.ownLabels().size()) {
                return given;
            }
            homes(Optional.ofNullable(path.parent()), false).stream()
                    .limit(1)
                    .map(parent -> Stream.concat(parent.stream().flatMap(each -> each.labels().stream()), own.stream())
                            .toList())
                    .filter(labels -> labels.size() == path.labels().size())
                    .forEach(labels -> given.add(new Resource(labels, Obj.EMPTY, Origin.GIVEN, null, null, false)));
        }
        return given;
    }

    private Optional<Resource> make(ResourcePath path) {
        for (Operation maker : Stream.concat(sources.makers(path).stream(), sources.namingMakers(path).stream())
                .toList()) {
            boolean isNaming = paths.patternOf(maker).equals(path.pattern());
            for (Optional<Resource> home :
                    homes(isNaming ? Optional.ofNullable(path.parent()) : paths.of(maker), true)) {
                Making making = new Making(maker, home);
                Optional<Resource> made = make(path, making, false);
                if (made.isPresent()) {
                    makings.put(path, making);
                    return made;
                }
            }
        }
        return Optional.empty();
    }

    /** A flag such as {@code auto_init} may be what gives a resource the parts that other operations need. */
    private Optional<Resource> makeWithFlags(ResourcePath path) {
        return Optional.ofNullable(makings.get(path))
                .filter(making -> !paths.on(path).stream().allMatch(paths::actsOnWhole)
                        || paths.all().stream().anyMatch(other -> path.equals(other.parent())))
                .flatMap(making -> make(path, making, true));
    }

    Optional<Resource> make(ResourcePath path, Making making, boolean withFlags) {
        RequestSearch search = probers.apply(making.maker).search();
        Map<String, Value> values = valuesFor(making.maker, making.home);
        Function<Map<String, Value>, Optional<Resource>> attempt =
                given -> (withFlags ? search.withFlags(given) : search.accepted(given))
                        .flatMap(write -> finder.made(path, write, true));
        return attempt.apply(values).or(() -> {
            boolean isNaming = paths.patternOf(making.maker).equals(path.pattern());
            // A borrowed name is a guess, which counts only if it can be read back, or if nothing reads there.
            for (Map<String, Value> other : isNaming ? borrowed(path, making, values) : List.<Map<String, Value>>of()) {
                Optional<Resource> made = attempt.apply(other)
                        .filter(resource -> resource.read() != null
                                || paths.at("GET", path.pattern()).isEmpty());
                if (made.isPresent()) {
                    return made;
                }
            }
            return Optional.empty();
        });
    }

    /** A path such as <code>/following/{username}</code> names a resource of another kind, so those are tried in it. */
    private List<Map<String, Value>> borrowed(ResourcePath path, Making making, Map<String, Value> values) {
        boolean changesOnlyMade = isPartOfMade(path, making.home);
        List<MessageField> own = ResourcePaths.labels(making.maker)
                .subList(path.inherited(), path.labels().size());
        List<String> names = own.stream().map(MessageField::name).toList();
        Predicate<ResourcePath> isNamedAlike = other ->
                other.labels().stream().map(MessageField::name).toList().equals(names);
        return paths.all().stream()
                .filter(other -> other.parent() == null && other.labels().size() == own.size() && !other.equals(path))
                .filter(other -> isNamedAlike.test(other) || hasAny(other))
                .sorted(Comparator.comparing(isNamedAlike.negate()::test))
                .toList()
                .stream()
                .flatMap(other -> at(other).stream()
                        .filter(resource -> changesOnlyMade || resource.mayBeChanged())
                        .limit(2))
                .map(Resource::labels)
                .distinct()
                .map(labels -> {
                    Map<String, Value> more = new HashMap<>();
                    IntStream.range(0, own.size())
                            .forEach(index -> paths.fitted(own.get(index), labels.get(index))
                                    .ifPresent(value -> more.put(own.get(index).key(), value)));
                    return more;
                })
                .filter(more -> more.size() == own.size())
                .map(more -> BodyRecords.merged(new Obj(values), new Obj(more)).members())
                .limit(MAX_BORROWED)
                .toList();
    }

    private List<Resource> list(ResourcePath path) {
        for (Operation lister : sources.listers(path)) {
            for (Optional<Resource> home : homes(paths.of(lister), false)) {
                List<Resource> found = probers.apply(lister)
                        .search()
                        .accepted(valuesFor(lister, home))
                        .map(read -> found(path, read, home, Strength.POSSIBLE))
                        .orElse(List.of());
                if (!found.isEmpty()) {
                    return found;
                }
            }
        }
        return hasAny(path) || paths.on(path).isEmpty() ? List.of() : mentioned(path);
    }

    /** As a listing of commits gives the {@code sha} for the path of a tree. A bare id could be anything's. */
    private List<Resource> mentioned(ResourcePath path) {
        if (path.ownLabels().stream().anyMatch(label -> label.name().equalsIgnoreCase("id"))) {
            return List.of();
        }
        for (Optional<Resource> home : homes(Optional.ofNullable(path.parent()), false)) {
            for (Operation reader : sources.readsBeside(path)) {
                List<Object> key = List.of(reader.route(), home.map(Resource::labels));
                if (!surveyed.containsKey(key)) {
                    surveyed.put(
                            key,
                            probers.apply(reader)
                                    .plain(valuesFor(reader, home))
                                    .map(finder::send)
                                    .filter(ProbeExchange::isAccepted));
                }
                List<Resource> found = requireNonNull(surveyed.get(key))
                        .map(read -> finder.listed(
                                path, read, isPartOfMade(path, home) ? Origin.MADE : Origin.LISTED, Strength.NAMED))
                        .orElse(List.of());
                if (!found.isEmpty()) {
                    return found;
                }
            }
        }
        return List.of();
    }

    private List<Resource> found(ResourcePath path, ProbeExchange exchange, Optional<Resource> home, Strength weakest) {
        if (!exchange.operation().isSafe()) {
            return finder.made(path, exchange, false).stream().toList();
        }
        Origin origin = isPartOfMade(path, home)
                ? Origin.MADE
                : isDisposable && sources.isLinked(path, exchange.operation()) ? Origin.GIVEN : Origin.LISTED;
        return finder.listed(path, exchange, origin, weakest);
    }

    private static boolean isPartOfMade(ResourcePath path, Optional<Resource> home) {
        return path.parent() != null
                && home.filter(parent -> parent.origin() == Origin.MADE).isPresent();
    }

    /** What to send a request to. With no resource, its labels are made up, which some servers take. */
    private List<Optional<Resource>> homes(Optional<ResourcePath> path, boolean isToChange) {
        List<Optional<Resource>> homes = path.stream()
                .flatMap(kind -> at(kind).stream())
                .filter(resource -> !isToChange || resource.mayBeChanged())
                .limit(MAX_PARENTS)
                .map(Optional::of)
                .toList();
        return homes.isEmpty() ? List.of(Optional.empty()) : homes;
    }
}
