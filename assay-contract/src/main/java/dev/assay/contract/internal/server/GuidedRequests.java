package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.spec.ContractKeys;
import dev.assay.contract.internal.wire.MediaType;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Sends further requests, most of them changed copies of those that reached new lines of the subject. */
final class GuidedRequests {
    private static final int FRESH_ONE_IN = 3;
    private static final int MOST_EDITS = 3;
    private static final int LATEST = 16;
    private static final int MOST_SHARES = 2;
    private static final int TRIES = 12;

    /** An operation that may be sent more requests, and the resources that they go to. */
    record Target(OperationProber prober, OperationTargets resources) {}

    private final ProbeSession session;
    private final RequestReach reach;
    private final boolean isGuided;
    private final Optional<Duration> duration;
    private final SplittableRandom random;

    GuidedRequests(ProbeSession session, RequestReach reach, Settings settings) {
        this.session = session;
        this.reach = reach;
        this.isGuided = settings.get(ContractKeys.GUIDED);
        this.duration = settings.find(ContractKeys.DURATION);
        this.random = new SplittableRandom(session.seed());
    }

    /** @param cases how many to send for each operation, unless there is a duration */
    void run(List<Target> all, int cases) {
        Map<String, Target> targets = new LinkedHashMap<>();
        all.stream()
                .filter(target -> target.prober.operation().inputs().stream()
                        .anyMatch(layout -> !layout.fields().isEmpty()))
                .forEach(target -> targets.put(target.prober.operation().route(), target));
        long started = System.nanoTime();
        Map<String, Long> nanosByRoute = new HashMap<>();
        long wanted = isGuided ? (long) cases * targets.size() : 0;
        for (long sent = 0;
                !targets.isEmpty()
                        && (duration.isPresent()
                                ? System.nanoTime() - started < duration.get().toNanos()
                                : sent < wanted);
                sent++) {
            List<ProbeRequest> kept = reach.kept().stream()
                    .filter(probe -> isGuided
                            && probe.broken() == null
                            && targets.containsKey(probe.operation().route()))
                    .toList();
            Optional<ProbeRequest> parent =
                    kept.isEmpty() || random.nextInt(FRESH_ONE_IN) == 0 ? Optional.empty() : Optional.of(anyLate(kept));
            Target target = parent.map(probe -> targets.get(probe.operation().route()))
                    .orElseGet(() -> any(List.copyOf(targets.values())));
            String route = target.prober.operation().route();
            long before = System.nanoTime();
            // A list that grows with each write gets ever slower, and would take the others' time.
            boolean hadItsShare = duration.isPresent()
                    && nanosByRoute.getOrDefault(route, 0L) > MOST_SHARES * (before - started) / targets.size();
            if (!hadItsShare && (!target.prober.isAnswering() || !send(target, parent, kept))) {
                targets.remove(route);
            }
            nanosByRoute.merge(route, System.nanoTime() - before, Long::sum);
        }
    }

    /** False if no request can be made for the operation. */
    private boolean send(Target target, Optional<ProbeRequest> parent, List<ProbeRequest> kept) {
        OperationProber prober = target.prober;
        try {
            Supplier<OperationProber.RandomCase> fresh =
                    () -> prober.random(target.resources.known(), prober.nextSeed(), session.messages());
            Optional<ProbeRequest> copy = parent.flatMap(probe -> {
                ProbeRequest donor = random.nextInt(3) == 0 ? fresh.get().probe() : any(kept);
                boolean hasJson = probe.body() instanceof Obj
                        && MediaType.of(probe.request().headers()).isJson();
                return probe.intent() == ProbeRequest.Intent.UNMODELLED
                                || (hasJson && reach.isDisposable() && random.nextBoolean())
                        ? beyondTheModel(target, probe, donor)
                        : changed(target, probe.input(), donor);
            });
            target.resources.learn(copy.isPresent() ? prober.send(copy.get()) : prober.send(fresh.get()));
            return true;
        } catch (Discard impossible) {
            return false;
        }
    }

    private Optional<ProbeRequest> changed(Target target, Message parent, ProbeRequest donor) {
        ValueEdits edits = new ValueEdits(random, reach.words(), false);
        Map<String, Value> fixed = fixedFor(target);
        Message message = UserValues.applied(parent, fixed);
        int left = 1 + random.nextInt(MOST_EDITS);
        for (int attempt = 0; attempt < TRIES && left > 0; attempt++) {
            Message edited = UserValues.applied(
                    new Message(parent.layout(), (Obj)
                            edits.edit(message.values(), donor.input().values())),
                    fixed);
            if (!edited.values().equals(message.values()) && isValid(edited)) {
                message = edited;
                left--;
            }
        }
        return Optional.of(message)
                .filter(input -> !input.values().equals(parent.values()) && isValid(input))
                .flatMap(target.prober::permitted);
    }

    /** The code may read members that the model leaves out, and do anything with them. Their names are among its words. */
    private Optional<ProbeRequest> beyondTheModel(Target target, ProbeRequest parent, ProbeRequest donor) {
        ValueEdits edits = new ValueEdits(random, reach.words(), true);
        Value body = parent.body();
        for (int left = 1 + random.nextInt(MOST_EDITS); left > 0; left--) {
            body = edits.edit(body, donor.body());
        }
        Message message = parent.input().with(MessageField.BODY, body);
        return target.prober
                .permitted(UserValues.applied(message, fixedFor(target)))
                .map(probe -> probe.meant(ProbeRequest.Intent.UNMODELLED));
    }

    /** A write goes only to the resource that was chosen for it. */
    private static Map<String, Value> fixedFor(Target target) {
        return target.prober.operation().isSafe() ? target.prober.supplied() : target.resources.known();
    }

    /** Each field must also arrive as it was sent. */
    private boolean isValid(Message message) {
        return message.violations(Direction.REQUEST).isEmpty()
                && message.values().members().entrySet().stream()
                        .allMatch(member -> message.layout()
                                .field(member.getKey())
                                .flatMap(field -> session.scope().carried(field, member.getValue()))
                                .filter(member.getValue()::equals)
                                .isPresent());
    }

    /** Half of the time it is one of the latest, around which least has been tried. */
    private ProbeRequest anyLate(List<ProbeRequest> kept) {
        return any(kept.subList(random.nextBoolean() ? 0 : Math.max(0, kept.size() - LATEST), kept.size()));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
