package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.server.ProbeRequest.Intent;
import dev.assay.contract.internal.spec.OperationSelector;
import dev.assay.experiment.Doubt;
import dev.assay.internal.walls.WallRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Has the second user read and change what the first one owns, on the paths that are private. */
final class ForeignProbes {
    private static final int MAX_MEMBERS = 3;
    private static final String UNSEEN_EFFECT = "it accepted the other user's write, whose effect no read may show";

    private final ProbeSession session;
    private final ResourceStock stock;
    private final Function<Operation, OperationProber> probers;
    private final Predicate<Operation> isPrivate;
    private final boolean isOn;
    private final List<String> untried = new ArrayList<>();
    private boolean hasTried;
    private boolean wasRecognised;

    ForeignProbes(
            ProbeSession session,
            ResourceStock stock,
            Function<Operation, OperationProber> probers,
            List<String> patterns) {
        this.session = session;
        this.stock = stock;
        this.probers = probers;
        this.isOn = !patterns.isEmpty();
        this.isPrivate = patterns.stream().map(OperationSelector::matching).reduce(any -> false, Predicate::or);
    }

    void of(OperationProber prober, OperationTargets targets) {
        Operation operation = prober.operation();
        if (!isPrivate.test(operation)) {
            return;
        }
        if (session.paths().of(operation).isPresent()) {
            if (!targets.isOwned() || !(operation.isSafe() ? read(prober, targets) : write(prober, targets))) {
                untried.add(operation.route());
            }
        } else if (operation.isSafe()) {
            list(prober);
        }
    }

    /** Why the probes show nothing of some private path, if they do not. */
    Optional<Doubt> doubt() {
        if (!untried.isEmpty() || (isOn && !hasTried)) {
            return Optional.of(
                    new Doubt(
                            "the other user was not tried on "
                                    + (untried.isEmpty() ? "any path" : String.join(", ", untried))
                                    + ", as the first owns nothing there",
                            "Include an operation that makes such a resource, give one of the first user's under 'values', or narrow 'private'."));
        }
        return hasTried && !wasRecognised && !session.sender().login().admitsOther()
                ? Optional.of(new Doubt(
                        "the server treats the other user as not logged in",
                        "Check the steps and headers of 'other-login'."))
                : Optional.empty();
    }

    /** A read with no id, such as a listing or a search, is tried on a resource that it shows to the owner. */
    private void list(OperationProber prober) {
        String pattern = session.paths().patternOf(prober.operation());
        List<ResourcePath> kinds = session.paths().all().stream()
                .filter(path -> (pattern + "/").startsWith(path.collection() + "/"))
                .toList();
        // The first page holds either the oldest or the newest.
        List<ProbeExchange> made = kinds.stream()
                .flatMap(path -> Stream.concat(stock.at(path).stream(), stock.another(path).stream()))
                .filter(resource -> resource.origin() == Resource.Origin.MADE)
                .flatMap(resource -> Stream.of(resource.read(), resource.source())
                        .filter(Objects::nonNull)
                        .limit(1))
                .toList();
        boolean isCollection = kinds.stream().anyMatch(path -> path.collection().equals(pattern));
        if (made.isEmpty() && isCollection) {
            untried.add(prober.operation().route());
            return;
        }
        SequenceRules rules = new SequenceRules(session.protocol());
        prober.search().accepted(prober.supplied()).ifPresent(own -> {
            // Elsewhere, items with no id may be totals or choices, which share a value with a record by chance.
            boolean listsRecords = isCollection
                    || BodyRecords.listed(own.body(session.protocol())).stream().anyMatch(BodyRecords::hasId);
            Optional<ProbeExchange> shown = made.stream()
                    .filter(any -> listsRecords)
                    .filter(each -> rules.reveals(new ProbeExchange(own.probe().after(each), own.response(), "")))
                    .findFirst();
            if (shown.isEmpty()) {
                prober.gap(
                        "it showed the owner nothing that the check made, so a leak to the other user may go unseen");
            }
            shown.or(() -> made.stream().filter(any -> isCollection).findFirst())
                    .ifPresent(
                            each -> send(own.probe().meant(Intent.FOREIGN_READ).after(each)));
        });
    }

    private boolean read(OperationProber prober, OperationTargets targets) {
        Optional<ProbeExchange> own = prober.search().accepted(targets.known());
        own.ifPresent(shown -> {
            Stream<ProbeExchange> ofNothing = prober
                    .toUnusedId(shown.probe())
                    .map(probe -> session.sender().exchange(probe.meant(Intent.FOREIGN_READ)))
                    .stream();
            send(shown.probe()
                    .meant(Intent.FOREIGN_READ)
                    .after(Stream.concat(Stream.of(shown), ofNothing).toArray(ProbeExchange[]::new)));
        });
        return own.isPresent();
    }

    /** A 2xx alone shows little: a DELETE may answer it for anything, and a PUT may make the other user's own copy. */
    private boolean write(OperationProber prober, OperationTargets targets) {
        targets.renew();
        Map<String, Value> given = targets.known();
        Optional<ProbeRequest> write = prober.search().request(given);
        Optional<ProbeExchange> before = write.filter(
                        probe -> !probe.operation().method().equals("POST"))
                .flatMap(probe -> MemberUpdates.readAfter(session, probers, probe))
                .map(stock.finder()::send)
                .filter(ProbeExchange::isAccepted);
        if (before.isPresent()) {
            List<ProbeRequest> changes = MemberUpdates.of(session, probers, prober, given).stream()
                    .flatMap(updates -> updates.visible(before.get()).stream()
                            .flatMap(name -> updates.changing(before.get(), name, false).stream()))
                    .limit(MAX_MEMBERS)
                    .toList();
            for (ProbeRequest change : changes.isEmpty() ? List.of(write.orElseThrow()) : changes) {
                ProbeExchange foreign = send(change.meant(Intent.FOREIGN_WRITE));
                stock.finder()
                        .send(before.get()
                                .probe()
                                .meant(Intent.AFTER_FOREIGN_WRITE)
                                .after(before.get(), foreign));
                if (changes.isEmpty()
                        && foreign.isAccepted()
                        && !prober.operation().method().equals("DELETE")) {
                    prober.gap(UNSEEN_EFFECT);
                }
            }
        } else if (write.isPresent() && prober.operation().method().equals("DELETE")) {
            ProbeExchange foreign = send(write.get().meant(Intent.FOREIGN_WRITE));
            if (foreign.isAccepted()
                    && prober.send(write.get().meant(Intent.AFTER_FOREIGN_WRITE).after(foreign))
                            .isAccepted()) {
                prober.gap(UNSEEN_EFFECT);
            }
        } else {
            write.ifPresent(action -> send(action.meant(Intent.FOREIGN_ACTION)));
        }
        targets.renew();
        return write.isPresent();
    }

    private ProbeExchange send(ProbeRequest probe) {
        ProbeExchange exchange = session.sender().send(probe).exchange();
        hasTried = true;
        wasRecognised |= !session.sender().login().isRefusal(exchange) && !WallRule.isRedirect(exchange.status());
        return exchange;
    }
}
