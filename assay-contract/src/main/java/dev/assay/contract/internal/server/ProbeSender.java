package dev.assay.contract.internal.server;

import dev.assay.contract.http.Request;
import dev.assay.contract.http.Response;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.server.ExchangeRules.Flaw;
import dev.assay.contract.internal.sockets.SocketTransport;
import dev.assay.contract.internal.spec.ContractKeys;
import dev.assay.contract.internal.spec.ServerFindingKind;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.http.HttpCall;
import dev.assay.internal.http.HttpFailure;
import dev.assay.internal.http.HttpSession;
import dev.assay.internal.http.HttpSession.BodyUse;
import dev.assay.internal.http.TlsTrust;
import dev.assay.internal.http.Url;
import dev.assay.internal.request.RequestContext;
import dev.assay.internal.text.Formats;
import dev.assay.internal.walls.RedirectProbe;
import dev.assay.internal.walls.WallRule;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Sends probes to the server, and keeps the smallest exchange to show each flaw. Every request passes through here. */
final class ProbeSender implements AutoCloseable {
    static final String TIMED_OUT = "none came within ";

    /** The pauses before a stale read is sent again add up to about a second and a half. */
    private static final List<Integer> PAUSES_IN_MILLIS = List.of(25, 50, 100, 200, 400, 800);

    private static final Set<ServerFindingKind> STALE_READS = Set.of(
            ServerFindingKind.MISSING_AFTER_CREATE,
            ServerFindingKind.PRESENT_AFTER_DELETE,
            ServerFindingKind.UPDATE_LOST);

    /** What a server may answer to too many connections. */
    private static final Set<Integer> OVERLOADED = Set.of(429, 503);

    private static final int FEWEST_AT_ONCE = 8;

    record Judged(ProbeExchange exchange, List<Flaw> flaws) {}

    private final CheckContext context;
    private final Url url;
    private final RequestScope scope;
    private final RequestCredentials credentials;
    private final ExchangeRules rules;
    private final SocketTransport transport;
    private final Map<String, ProbeExchange> smallestByFlaw = new LinkedHashMap<>();
    private final Map<String, Map<Integer, Integer>> statuses = new HashMap<>();
    private final Map<String, ProbeExchange> redirects = new LinkedHashMap<>();
    private final Map<String, ProbeRequest> lastAcceptedWrites = new HashMap<>();
    private final String basePath;
    private final ParallelReads<Judged> parallel;
    private final LoginGuard login;
    private final AtomicLong requests = new AtomicLong();
    private ParallelReads.Batch<Judged> early = new ParallelReads.Batch<>(new IdentityHashMap<>(), List.of());
    private boolean wasOverloaded;
    private boolean hasConnected;
    private Optional<RequestReach> reach = Optional.empty();

    ProbeSender(
            CheckContext context, Url url, RequestScope scope, RequestCredentials credentials, ExchangeRules rules) {
        this.context = context;
        this.url = url;
        this.basePath = url.basePath();
        this.scope = scope;
        this.credentials = credentials;
        this.rules = rules;
        TlsTrust trust = RequestContext.of(context, url).trust();
        Supplier<SocketTransport> connection = () -> new SocketTransport(
                new HttpSession(url, ContractKeys.requestTimeout(context)).trusting(trust), BodyUse.DECODE);
        this.transport = connection.get();
        this.parallel = new ParallelReads<>(context.settings().get(ContractKeys.CONNECTIONS), connection);
        this.login = new LoginGuard(credentials, rules.protocol(), this::sendOnce, transport::close);
        Duration untilCutOff = context.deadline().left().plus(ContractKeys.OVERRUN);
        CompletableFuture.delayedExecutor(untilCutOff.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(closing(transport, parallel));
    }

    /**
     * Sends a probe.
     *
     * @throws Inconclusive if the run cannot go on. What it has found so far stands.
     */
    Judged send(ProbeRequest probe) {
        return send(probe, false);
    }

    /** With it, requests go one at a time, since nothing else tells which of them ran a line. */
    void traceWith(Optional<RequestReach> tracer) {
        reach = tracer;
    }

    /** Sends reads at once, and keeps their answers until {@link #send} is asked for them. */
    void readAhead(List<ProbeRequest> reads) {
        if (wasOverloaded
                || reach.isPresent()
                || reads.size() < FEWEST_AT_ONCE
                || context.settings().get(ContractKeys.CONNECTIONS) == 1) {
            return;
        }
        transport.close();
        try {
            early = parallel.send(reads, read -> read.exchange.response().body().length, (connection, probe) -> {
                try {
                    return Optional.of(judged(sendOn(connection, probe)))
                            .filter(read -> !OVERLOADED.contains(read.exchange.status()));
                } catch (IOException e) {
                    return Optional.empty();
                }
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // One of these may have met the end of the login, which is renewed as it is sent again.
        early.answers().values().removeIf(read -> login.isRefusal(read.exchange));
    }

    /** Whether this is the smallest exchange so far to show the flaw. */
    boolean isSmallest(ProbeExchange exchange, Flaw flaw) {
        return exchange.equals(smallestByFlaw.get(flaw.key()));
    }

    boolean wasOverloaded() {
        return wasOverloaded;
    }

    LoginGuard login() {
        return login;
    }

    /** Whether a shrunk probe shows the flaw too. */
    boolean shows(ProbeRequest probe, Flaw flaw) {
        return send(probe, true).flaws.stream().anyMatch(other -> other.key().equals(flaw.key()));
    }

    Map<Integer, Integer> statusesOf(Operation operation) {
        return statuses.getOrDefault(operation.route(), Map.of());
    }

    List<ProbeExchange> flawed() {
        return List.copyOf(smallestByFlaw.values());
    }

    /** Where only the listed operations may be sent, another of those stands in for the made-up path. */
    boolean redirectsAreAWall() throws InterruptedException {
        List<ProbeExchange> seen = List.copyOf(redirects.values());
        if (seen.isEmpty()) {
            return false;
        }
        Request first = credentials.applied(seen.get(0).probe());
        if (!scope.isRestricted()) {
            return RedirectProbe.isWall(
                    transport.session(),
                    new HttpCall("GET", first.target(), first.headers(), new byte[0]),
                    locationOf(seen.get(0)));
        }
        return seen.size() > 1
                && seen.stream()
                        .allMatch(other -> RedirectProbe.leadAlike(
                                first.path(),
                                locationOf(seen.get(0)),
                                basePath + other.probe().request().path(),
                                locationOf(other)));
    }

    long requests() {
        return requests.get();
    }

    @Override
    public void close() {
        closing(transport, parallel).run();
    }

    /** It waits for the timeout, so it must not hold on to the sender and its exchanges. */
    private static Runnable closing(SocketTransport transport, ParallelReads<?> parallel) {
        return () -> {
            transport.close();
            parallel.close();
        };
    }

    /** Of two probes of one size the first is kept, unless the second is known to be simpler. */
    private Judged send(ProbeRequest probe, boolean isSimpler) {
        Judged judged = Optional.ofNullable(early.answers().remove(probe)).orElseGet(() -> judged(exchange(probe)));
        wasOverloaded |= early.failed().contains(probe)
                && judged.exchange.failure().isEmpty()
                && !OVERLOADED.contains(judged.exchange.status());
        // A server that is eventually consistent needs a moment. These probes are reads, so they are safe to repeat.
        for (int pause = 0; pause < PAUSES_IN_MILLIS.size() && isNewlyStale(judged); pause++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSES_IN_MILLIS.get(pause)));
            judged = judged(exchange(probe));
        }
        if (judged.exchange.isAccepted()
                && probe.intent() == ProbeRequest.Intent.VALID
                && !probe.operation().isSafe()) {
            lastAcceptedWrites.put(probe.operation().route(), probe);
        } else if (isRejectedForState(judged)) {
            judged =
                    judged(new ProbeExchange(probe.meant(ProbeRequest.Intent.BLOCKED), judged.exchange.response(), ""));
        }
        if (probe.intent() != ProbeRequest.Intent.OTHER_METHOD
                && !probe.intent().isForeign()) {
            statuses.computeIfAbsent(probe.operation().route(), route -> new TreeMap<>())
                    .merge(judged.exchange.status(), 1, Integer::sum);
            if (WallRule.isRedirect(judged.exchange.status())) {
                redirects.putIfAbsent(probe.operation().path(), judged.exchange);
            }
        }
        ProbeExchange exchange = judged.exchange;
        for (Flaw flaw : judged.flaws) {
            smallestByFlaw.merge(
                    flaw.key(),
                    exchange,
                    (known, next) -> probe.size() < known.probe().size() + (isSimpler ? 1 : 0) ? next : known);
        }
        return judged;
    }

    private Judged judged(ProbeExchange exchange) {
        return new Judged(exchange, rules.flawsOf(exchange));
    }

    /** Whether a write that was accepted before now gets the very same rejection, as it does once a quota is used up. */
    private boolean isRejectedForState(Judged judged) {
        ProbeExchange rejection = judged.exchange;
        boolean wouldBeShown = judged.flaws.stream()
                .filter(flaw -> flaw.kind() == ServerFindingKind.VALID_REJECTED)
                .map(flaw -> smallestByFlaw.getOrDefault(flaw.key(), rejection))
                .anyMatch(shown -> rejection.probe().size() <= shown.probe().size());
        return wouldBeShown
                && Optional.ofNullable(
                                lastAcceptedWrites.get(rejection.operation().route()))
                        .map(this::exchange)
                        .filter(again -> again.status() == rejection.status()
                                && Arrays.equals(
                                        again.response().body(),
                                        rejection.response().body()))
                        .isPresent();
    }

    private boolean isNewlyStale(Judged judged) {
        return judged.flaws.stream()
                .anyMatch(flaw -> STALE_READS.contains(flaw.kind()) && !smallestByFlaw.containsKey(flaw.key()));
    }

    private static String locationOf(ProbeExchange redirect) {
        return String.join(",", redirect.response().headers().getOrDefault("Location", List.of()));
    }

    /** Sends a probe, and keeps no record of it. */
    ProbeExchange exchange(ProbeRequest probe) {
        return login.exchange(probe);
    }

    /** Any thread may call it. */
    private ProbeExchange sendOn(SocketTransport connection, ProbeRequest probe) throws IOException {
        context.deadline().requireTimeLeft();
        if (scope.isRestricted() && !scope.permits(probe.operation(), probe.request())) {
            throw new IllegalStateException("a probe of " + probe.operation().route() + " left the listed operations");
        }
        long count = requests.incrementAndGet();
        if (count % 64 == 1) {
            context.display()
                    .progress(Formats.count(count, "request") + ", at "
                            + probe.operation().route());
        }
        Response response = connection.send(credentials.applied(probe));
        credentials.keepCookies(probe, response);
        return new ProbeExchange(probe, response, "");
    }

    /** The same, but it never renews the login. */
    ProbeExchange sendOnce(ProbeRequest probe) {
        try {
            ProbeExchange answered = sendOn(transport, probe);
            hasConnected = true;
            return traced(answered);
        } catch (HttpFailure failure) {
            return traced(unanswered(probe, failure));
        } catch (IOException interrupted) {
            throw new Inconclusive("cut short: " + interrupted.getMessage(), "Run it again.");
        }
    }

    private ProbeExchange traced(ProbeExchange exchange) {
        return reach.isPresent() ? reach.get().traced(exchange) : exchange;
    }

    private ProbeExchange unanswered(ProbeRequest probe, HttpFailure failure) {
        String cause = String.valueOf(failure.getMessage());
        switch (failure.kind()) {
            case UNKNOWN_HOST, UNREACHABLE, TLS -> {
                // A server that has gone is a finding about the request that it went on.
                if (hasConnected) {
                    ProbeExchange lost = ProbeExchange.unanswered(probe, "the server has gone");
                    List<ProbeRequest> beside = early.failed().contains(probe)
                            ? early.failed().subList(1, early.failed().size())
                            : List.of();
                    Judged gone = judged(new ProbeExchange(probe, lost.response(), lost.failure(), beside));
                    gone.flaws.forEach(flaw -> smallestByFlaw.putIfAbsent(flaw.key(), gone.exchange));
                }
                throw new Inconclusive(
                        "no connection could be made to " + url.authority() + ": " + cause,
                        "Start the server, or correct 'url'.");
            }
            case LOCAL_LIMIT ->
                throw new Inconclusive(
                        "this machine could not open a connection: " + cause, "Lower 'cases', or run it again.");
            case TOO_LARGE, UNKNOWN_CODING ->
                throw new Inconclusive(
                        "an answer to " + probe.operation().route() + " could not be read: " + cause,
                        "List the operation under 'exclude'.");
            case TIMEOUT -> cause = TIMED_OUT + Formats.duration(ContractKeys.requestTimeout(context));
            // Past the check's timeout, it may be Assay that closed the connection.
            default -> context.deadline().requireTimeLeft();
        }
        hasConnected = true;
        return ProbeExchange.unanswered(probe, cause);
    }
}
