package dev.assay.contract.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.experiment.Control;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Planting;
import dev.assay.internal.agent.SubjectJvm;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.mutation.CoveredMutant;
import dev.assay.internal.text.Formats;
import dev.assay.internal.text.Text;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The control inside the server: a mutant in a line that the requests run, whose answer the model must not allow. */
final class ServerMutants {
    /** A mutant may keep the server from answering at all, so its requests get no longer than this. */
    static final Duration TIME_TO_ANSWER = Duration.ofSeconds(2);

    private static final int MOST_REQUESTS = 300;
    private static final int REQUESTS_FOR_A_MUTANT = 6;
    private static final int MOST_MUTANTS = 200;
    private static final Set<ServerFindingKind> OF_THE_ANSWER = Set.of(
            ServerFindingKind.UNDOCUMENTED_STATUS,
            ServerFindingKind.UNDOCUMENTED_CONTENT_TYPE,
            ServerFindingKind.RESPONSE_HEADER,
            ServerFindingKind.RESPONSE_BODY);

    private final CheckContext context;
    private final SubjectJvm jvm;
    private final ExchangeRules rules;
    private final ProbeSender sender;
    private final List<ProbeRequest> requests;
    private final List<ProbeExchange> unmutated = new ArrayList<>();
    private final BitSet steady = new BitSet();
    private final List<String> survivors = new ArrayList<>();
    /** The real run's own flaws, which are under {@code known}, whatever operation shows them. */
    private final Set<String> accepted = new HashSet<>();

    private int untried;
    private boolean isStuck;

    ServerMutants(
            CheckContext context,
            SubjectJvm jvm,
            ExchangeRules rules,
            ProbeSender sender,
            Stream<ProbeRequest> requests) {
        this.context = context;
        this.jvm = jvm;
        this.rules = rules;
        this.sender = sender;
        this.requests = requests.limit(MOST_REQUESTS).toList();
    }

    /** Adds a mutant that is caught. If there is none, the other controls say why they prove less. */
    List<Control<ServerObservation>> addTo(List<Control<ServerObservation>> others, ServerObservation observation)
            throws Exception {
        observation.flaws(rules).forEach(flaw -> accepted.add(flaw.kind() + flaw.own()));
        Optional<Fault<ServerObservation>> caught;
        try (Closeable probes = jvm::restore) {
            caught = search(observation);
        }
        if (caught.isPresent()) {
            return Stream.concat(
                            Stream.of(Control.of(caught.get(), "Remove that finding from 'known'.")), others.stream())
                    .toList();
        }
        if (survivors.isEmpty()) {
            return unproven(others, "no mutant that was tried changed an answer without breaking it; add 'defects'");
        }
        context.display().note("survivors, whose wrong answers the spec allows:\n" + String.join("\n", survivors));
        return unproven(
                others,
                "the spec is so loose that it catches no mutant: " + Formats.count(survivors.size()) + " survived"
                        + (untried == 0 ? "" : ", and " + Formats.count(untried) + " more were not tried"));
    }

    static List<Control<ServerObservation>> unproven(List<Control<ServerObservation>> controls, String words) {
        return controls.stream().map(control -> control.unproven(words)).toList();
    }

    private Optional<Fault<ServerObservation>> search(ServerObservation observation) throws Exception {
        long end = System.nanoTime() + context.deadline().left().toNanos() * 2 / 3;
        List<ProbeExchange> first = requests.stream().map(sender::exchange).toList();
        List<CoveredMutant> reached = jvm.mutantsReachedBy(requests, probe -> unmutated.add(sender.exchange(probe)));
        IntStream.range(0, requests.size())
                .forEach(index -> steady.set(index, isAlike(first.get(index), unmutated.get(index))));
        untried = reached.size();
        for (CoveredMutant covered : reached.subList(0, Math.min(reached.size(), MOST_MUTANTS))) {
            if (isStuck || System.nanoTime() - end > 0) {
                break;
            }
            untried--;
            Optional<ProbeExchange> exposing = tryOut(covered);
            if (exposing.isPresent()) {
                return Optional.of(Fault.of(
                        covered.mutant().description(),
                        Fault.Site.SUBJECT,
                        () -> exposing.map(observation::showing),
                        Fault.ofKind(OF_THE_ANSWER.stream().map(Text::word).toArray(String[]::new))));
            }
        }
        return Optional.empty();
    }

    /** Gives the answer that exposes the mutant, if one does. */
    private Optional<ProbeExchange> tryOut(CoveredMutant covered) throws Exception {
        Map<Integer, ProbeExchange> answers = new LinkedHashMap<>();
        if (!(jvm.with(covered.mutant(), () -> send(covered.cases(), answers)) instanceof Planting.Planted)) {
            // It may have kept a lock, or every connection of a pool.
            jvm.startRequest();
            isStuck = !sender.sendOnce(requests.get(covered.cases().nextSetBit(0)))
                    .failure()
                    .isEmpty();
            return Optional.empty();
        }
        Optional<String> wrongAnswer = Optional.empty();
        boolean breaks = false;
        for (Map.Entry<Integer, ProbeExchange> entry : answers.entrySet()) {
            ProbeExchange answer = entry.getValue();
            if (isBroken(answer)) {
                breaks = true;
                continue;
            }
            Set<String> flaws = flawsOf(answer);
            boolean showsOnlyKnown = flaws.isEmpty() && !rules.flawsOf(answer).isEmpty();
            if (showsOnlyKnown || isAlike(answer, unmutated.get(entry.getKey()))) {
                continue;
            }
            // The data may have changed since the first answer, as by an earlier mutant.
            jvm.startRequest();
            ProbeExchange now = sender.exchange(answer.probe());
            if (!flawsOf(now).containsAll(flaws) && returnsWithIt(covered, entry.getKey(), answer)) {
                return Optional.of(answer);
            }
            if (now.status() != answer.status() || (steady.get(entry.getKey()) && !isAlike(now, answer))) {
                wrongAnswer = wrongAnswer.or(() -> Optional.of(describe(answer, now)));
            }
        }
        if (!breaks) {
            wrongAnswer.ifPresent(words -> survivors.add(covered.mutant().description() + " (" + words + ")"));
        }
        return Optional.empty();
    }

    /** A flaw that comes and goes by itself, as when a login runs out, is not the mutant's. */
    private boolean returnsWithIt(CoveredMutant covered, int request, ProbeExchange first) throws Exception {
        BitSet only = new BitSet();
        only.set(request);
        Map<Integer, ProbeExchange> again = new HashMap<>();
        return jvm.with(covered.mutant(), () -> send(only, again)) instanceof Planting.Planted
                && flawsOf(requireNonNull(again.get(request))).containsAll(flawsOf(first));
    }

    private Planting<Boolean> send(BitSet reaching, Map<Integer, ProbeExchange> answers) throws IOException {
        for (int index : reaching.stream().limit(REQUESTS_FOR_A_MUTANT).toArray()) {
            jvm.startRequest();
            ProbeExchange answer = sender.sendOnce(requests.get(index));
            if (!answer.failure().isEmpty()) {
                return Planting.noEffect("gave no answer");
            }
            answers.put(index, answer);
        }
        return Planting.planted(true);
    }

    /** Such an answer is a finding under any model, so it says nothing of this one. */
    private boolean isBroken(ProbeExchange answer) {
        boolean isEmpty = answer.response().body().length == 0;
        // A servlet container answers so when nothing has handled the request.
        boolean isUnhandled = isEmpty && answer.status() == 200;
        return answer.status() >= 500
                || rules.flawsOf(answer).stream()
                        .anyMatch(flaw -> !OF_THE_ANSWER.contains(flaw.kind())
                                || isUnhandled
                                || (flaw.kind() == ServerFindingKind.RESPONSE_BODY
                                        && (isEmpty || flaw.violation() == null)));
    }

    private Set<String> flawsOf(ProbeExchange answer) {
        return rules.flawsOf(answer).stream()
                .filter(flaw -> !accepted.contains(flaw.kind() + flaw.own()))
                .map(ExchangeRules.Flaw::key)
                .collect(Collectors.toSet());
    }

    private static boolean isAlike(ProbeExchange one, ProbeExchange other) {
        return one.status() == other.status()
                && Arrays.equals(one.response().body(), other.response().body());
    }

    private String describe(ProbeExchange wrong, ProbeExchange right) {
        String body = context.secrets().mask(new String(wrong.response().body(), UTF_8));
        return wrong.operation().route() + " answered "
                + (wrong.status() == right.status()
                        ? Text.line(Text.shortened(body, 80))
                        : wrong.status() + " instead of " + right.status());
    }
}
