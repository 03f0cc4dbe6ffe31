package dev.assay.contract.internal.server;

import dev.assay.contract.http.Request;
import dev.assay.contract.internal.model.MalformedMessage;
import dev.assay.contract.internal.model.MemberPath;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.MessageLayout;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Violation;
import dev.assay.contract.internal.values.Fullness;
import dev.assay.contract.internal.values.RequestVariations;
import dev.assay.internal.choice.Discard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The requests that one operation gets, in order: examples, rows, boundaries, random ones, and then invalid ones. */
record ProbeSequence(
        ProbeSession session, OperationProber prober, OperationTargets targets, int cases, boolean mayEndLogin) {

    void run() {
        try {
            List<Message> bases = new ArrayList<>();
            for (MessageLayout layout : prober.operation().inputs()) {
                bases.add(rows(layout));
                examples(layout);
            }
            if (prober.success().isEmpty() && targets.current().isEmpty()) {
                prober.search().accepted(targets.known()).ifPresent(targets::learn);
            }
            credentials();
            new RandomRequests(session, prober, targets, mayEndLogin).send(cases);
            for (Message base : bases) {
                variations(prober.success()
                        .map(success -> success.probe().input())
                        .filter(input -> bases.size() == 1)
                        .orElse(base));
            }
        } catch (Discard impossible) {
            prober.giveUp(impossible);
        }
    }

    private Message rows(MessageLayout layout) {
        Message minimal = prober.row(layout, Fullness.MINIMAL, targets.known());
        send(prober.probe(minimal));
        Message maximal = prober.row(layout, Fullness.MAXIMAL, targets.known());
        layout.fields().stream()
                .filter(field -> maximal.values().get(field.key()).isEmpty())
                .forEach(field -> prober.gap("no value could be made for " + field.key() + ", so it was left out"));
        send(prober.probe(maximal));
        return minimal;
    }

    private void examples(MessageLayout layout) {
        for (Map<String, Value> example : prober.examples(layout)) {
            Map<String, Value> given = new HashMap<>(targets.known());
            given.putAll(example);
            given.putAll(prober.supplied());
            send(prober.probe(UserValues.applied(prober.row(layout, Fullness.MINIMAL, Map.of()), given)));
        }
        if (session.messages().hasExamples(layout)) {
            send(prober.probe(prober.row(layout, Fullness.EXAMPLES, targets.known())));
        }
    }

    private void credentials() {
        if (prober.operation().needsCredentials()) {
            Message input = prober.success()
                    .map(success -> success.probe().input())
                    .orElseGet(() -> prober.row(prober.operation().inputs().get(0), Fullness.MINIMAL, Map.of()));
            UnaryOperator<Message> unique = UniqueMembers.renewing(prober, targets, refreshed(input, input));
            for (ProbeRequest.Intent intent :
                    List.of(ProbeRequest.Intent.NO_CREDENTIALS, ProbeRequest.Intent.WRONG_CREDENTIALS)) {
                send(prober.probe(unique.apply(UserValues.applied(input, targets.known())))
                        .meant(intent));
            }
        }
    }

    private void variations(Message base) {
        RequestVariations variations = new RequestVariations(session.messages(), base, prober.nextSeed());
        variations.untried().forEach(prober::gap);
        UnaryOperator<Message> unique = UniqueMembers.renewing(prober, targets, refreshed(base, base));
        sendAll(
                variations.broken(),
                broken -> prober.probe(unique.apply(refreshed(broken.message(), base)))
                        .breaking(broken.violation()));
        cutShort(prober.probe(refreshed(base, base)));
        List<Value> labels = ResourcePaths.labelsOf(prober.probe(base));
        sendAll(
                variations.boundaries().stream()
                        .filter(boundary -> !mayEndLogin
                                || ResourcePaths.labelsOf(prober.probe(boundary))
                                        .equals(labels))
                        .toList(),
                boundary ->
                        prober.probe(UserValues.applied(unique.apply(refreshed(boundary, base)), prober.supplied())));
    }

    /** The resource may have been deleted or renamed since, so a label gets the present one's, unless it is what varies. */
    private Message refreshed(Message varied, Message base) {
        if (prober.operation().isSafe() || targets.current().isEmpty()) {
            return varied;
        }
        Map<String, Value> fresh = new HashMap<>(targets.known());
        fresh.keySet()
                .removeIf(key -> base.values().get(key).isEmpty()
                        || !varied.values().get(key).equals(base.values().get(key)));
        return varied.with(fresh);
    }

    /** A write is made only when its turn comes, since it depends on those before it. */
    private <T> void sendAll(List<T> cases, Function<T, ProbeRequest> making) {
        if (prober.operation().isSafe() && !mayEndLogin && prober.isAnswering()) {
            List<ProbeRequest> reads =
                    cases.stream().map(making).filter(this::isPermitted).toList();
            session.sender().readAhead(reads);
            reads.forEach(this::send);
        } else {
            cases.forEach(each -> send(making.apply(each)));
        }
    }

    private boolean isPermitted(ProbeRequest probe) {
        return session.scope().permits(probe.operation(), probe.request());
    }

    private void cutShort(ProbeRequest whole) {
        Request request = whole.request();
        Request cut = new Request(
                request.method(),
                request.target(),
                request.headers(),
                Arrays.copyOf(request.body(), Math.max(0, request.body().length - 1)));
        try {
            session.protocol().read(prober.operation(), cut);
        } catch (MalformedMessage unreadable) {
            send(whole.sentAs(cut)
                    .breaking(new Violation(MemberPath.ROOT.member(MessageField.BODY), "syntax", "is cut short")));
        }
    }

    private void send(ProbeRequest probe) {
        if (prober.isAnswering() && isPermitted(probe)) {
            targets.learn(prober.send(probe));
        }
    }
}
