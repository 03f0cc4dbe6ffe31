package dev.assay.load.internal.generator;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.text.Formats;
import dev.assay.load.internal.generator.TallyCounter.Outcome;
import dev.assay.load.internal.observation.WindowFigures;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One thread's part of a window. It takes each request off the schedule when it is due, and sees it to its end. */
final class WindowLoop {
    /** The thread wakes at least this often, which is how it notices timeouts and its own lateness. */
    private static final long HEARTBEAT = Duration.ofMillis(2).toNanos();

    /** At the check's timeout, a request has hung if it has waited this much longer than twice the slowest so far. */
    private static final long HANG = Duration.ofSeconds(1).toNanos();

    private final GeneratorThread thread;
    private final ConnectionPool pool;
    private final LoadWindow load;
    private final @Nullable ArrivalSchedule schedule;
    private final WindowRecorder recorder;
    private final LatenessTracker lateness;
    private final PendingRequests pending;
    /** Journeys between two steps, and requests whose login has been renewed. */
    private final Deque<PendingRequest> resuming = new ArrayDeque<>();

    private final int seats;
    private final long start;
    private final long end;
    private final long timeout;
    private final long requests;
    private final String unsent;
    private final String unanswered;
    private long next;
    private long nextDue;
    private @Nullable Inconclusive obstacle;

    WindowLoop(GeneratorThread thread, ConnectionPool pool, LoadWindow load, int seats, WindowRecorder recorder) {
        this.seats = seats;
        this.thread = thread;
        this.pool = pool;
        this.load = load;
        this.schedule = load.rates().isEmpty() ? null : new ArrivalSchedule(load.rates(), load.length());
        this.recorder = recorder;
        this.start = recorder.start();
        this.end = start + load.length().toNanos();
        this.timeout = thread.concurrency.timeout().toNanos();
        this.requests = schedule == null ? load.limit() : schedule.requests();
        this.unsent = "no free connection in " + Formats.duration(thread.concurrency.timeout());
        this.unanswered = "no answer in " + Formats.duration(thread.concurrency.timeout());
        this.lateness = new LatenessTracker(start);
        this.pending = new PendingRequests(() -> thread.mix.needsUsers()
                ? new UserRequest(this, thread.mix, thread.users)
                : new FixedRequest(this, thread.mix));
        moveTo(thread.index);
    }

    WindowFigures run() throws InterruptedException {
        while (!thread.isOverdue() && turn()) {
            thread.poll(sleep());
            if (obstacle != null) {
                throw obstacle;
            }
        }
        thread.slowest = Math.max(thread.slowest, recorder.longestLatency());
        Duration length = thread.isOverdue() ? cutShort() : load.length();
        double rate = schedule == null ? 0 : schedule.meanRate() / thread.count;
        return recorder.window(rate, length, pool.takeFigures(seats), lateness.paused());
    }

    void end(PendingRequest request, Outcome outcome, String cause) {
        long now = System.nanoTime();
        recorder.record(request, outcome, cause, now, lateness.lateness(now));
        if (outcome == Outcome.SUCCESS && thread.mix.hasStepAfter(request.call())) {
            suspend(request);
            request.prepare(request.call() + 1);
            resuming.add(request);
        } else {
            pending.remove(request);
        }
    }

    /** The request keeps its seat, and cannot time out until it resumes. */
    void suspend(PendingRequest request) {
        pending.unlink(request);
    }

    void renewed(PendingRequest request, long took) {
        recorder.recordRenewal(took, thread.shared.logins.quickestNanos());
        resuming.add(request);
    }

    void resend(PendingRequest request) {
        pool.resubmit(request);
    }

    void resendOnNewConnection(PendingRequest request) {
        pool.resubmitOnNewConnection(request);
    }

    /** A user's latest counts, as its credentials change. A fixed request would have to be filled anew for each. */
    void redirected(PendingRequest request, String location) {
        String name = thread.mix.template(request.call()).name();
        if (thread.mix.needsUsers() || !thread.shared.redirects.containsKey(name)) {
            thread.shared.redirects.put(name, new LoadTarget.Redirect(name, request.request(), location));
        }
    }

    /** Ends the window, once the event loop has given the thread back. */
    void giveUp(Inconclusive why) {
        obstacle = why;
    }

    /** Leaves a request out of the figures, and counts it apart. */
    void skip(PendingRequest request) {
        pool.skipped();
        pending.remove(request);
    }

    /** Does what is due, and says whether the window goes on. */
    private boolean turn() throws InterruptedException {
        long now = System.nanoTime();
        boolean backlog = schedule != null && (pool.hasWaiting() || (hasMore(now) && now - nextDue > HEARTBEAT));
        lateness.woke(now, backlog, now + HEARTBEAT);
        recorder.advanceTo(now);
        expire(now);
        resume();
        if (schedule == null) {
            fillSeats();
        } else {
            admitDue(now);
        }
        pool.dispatch();
        return hasMore(now) || pending.size() > 0 || (schedule != null && now - end < 0);
    }

    /** Counts the requests that have hung, forgets the others, and gives how long the window ran. */
    private Duration cutShort() {
        long now = System.nanoTime();
        for (PendingRequest oldest = pending.oldest(); oldest != null; oldest = pending.oldest()) {
            pool.withdraw(oldest);
            if (oldest.connection != null && now - oldest.sent >= HANG + 2 * thread.slowest) {
                end(oldest, Outcome.TIMEOUT, "no answer by the check's timeout");
            } else {
                pending.remove(oldest);
            }
        }
        return Duration.ofNanos(Math.max(1, now - start));
    }

    private long sleep() {
        long now = System.nanoTime();
        boolean awaitsNext = schedule != null && hasRoom() && hasMore(now);
        long nanos = awaitsNext ? Math.min(HEARTBEAT, nextDue - now) : HEARTBEAT;
        // A longer delay was a pause in this turn, which must not count twice.
        lateness.sleeps(now, now + Math.max(-HEARTBEAT, nanos));
        return nanos;
    }

    private boolean hasMore(long now) {
        return next < requests && (now - end < 0 || (schedule != null && !load.dropsBacklog()));
    }

    private boolean hasRoom() {
        return pending.size() < seats;
    }

    private void expire(long now) {
        for (PendingRequest oldest = pending.oldest();
                oldest != null && now - oldest.deadline >= 0;
                oldest = pending.oldest()) {
            pool.withdraw(oldest);
            end(oldest, Outcome.TIMEOUT, oldest.connection == null ? unsent : unanswered);
        }
    }

    private void resume() {
        for (PendingRequest request = resuming.poll(); request != null; request = resuming.poll()) {
            long now = System.nanoTime();
            request.resume(now);
            request.lag = Math.max(request.lag, schedule == null ? 0 : lateness.debt());
            request.deadline = now + timeout;
            pending.link(request);
            pool.submit(request, now);
        }
    }

    private void fillSeats() {
        for (int room = seats - pending.size(); room > 0; room--) {
            long now = System.nanoTime();
            if (hasMore(now)) {
                send(now, now, 0);
            }
        }
    }

    private void admitDue(long now) throws InterruptedException {
        while (hasMore(now) && now - nextDue >= 0 && !thread.isOverdue()) {
            if (now - nextDue >= timeout) {
                // Far past the generator's speed, this backlog can take seconds to count.
                thread.requireNotStopped();
                PendingRequest late = take(thread.takeTurn(), nextDue, now, lateness.debt());
                recorder.record(late, Outcome.TIMEOUT, unsent, now, 0);
                pending.remove(late);
            } else if (hasRoom()) {
                send(nextDue, now, lateness.debt());
            } else {
                return;
            }
        }
    }

    private void send(long due, long now, long lag) {
        long turn = thread.takeTurn();
        PendingRequest request = take(turn, due, now, lag);
        request.start(turn, now);
        pool.submit(request, now);
    }

    private PendingRequest take(long turn, long due, long now, long lag) {
        PendingRequest request = pending.add();
        request.prepare(thread.mix.callAt(turn));
        request.arrived = due;
        request.excused = 0;
        request.due = due;
        request.lag = lag;
        request.deadline = (now - end < 0 ? now : end) + timeout;
        moveTo(next + thread.count);
        return request;
    }

    private void moveTo(long request) {
        next = request;
        if (schedule != null) {
            nextDue = start + schedule.dueAt(request);
        }
    }
}
