package dev.assay.resilience.internal;

import dev.assay.resilience.internal.wire.Target;
import dev.assay.resilience.internal.wire.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Clients that hold one stance, kept going by one thread. */
final class Crowd implements AutoCloseable {
    static final Duration DRIP_INTERVAL = Duration.ofMillis(100);

    private record Member(Wire wire, ByteBuffer left) {}

    private final Target target;
    private final Stance stance;
    private final Duration patience;
    private final List<Member> members = new ArrayList<>();
    private final Errand<Boolean> ticker;

    Crowd(Target target, Stance stance, Duration patience) {
        this.target = target;
        this.stance = stance;
        this.patience = patience;
        this.ticker = Errand.start("crowd", () -> {
            while (true) {
                Thread.sleep(DRIP_INTERVAL.toMillis());
                tick();
            }
        });
    }

    /** Adds clients, replacing those that the server has closed. Gives how many it reached before one was kept out. */
    int growTo(int size) {
        int reached = size();
        try {
            for (; reached < size; reached++) {
                add(new Member(stance.enter(target, patience), stance.dripped().duplicate()));
            }
        } catch (IOException e) {
            // A server may turn these away. Whether it turns the honest client away too is what counts.
        }
        return reached;
    }

    @Override
    public synchronized void close() {
        ticker.close();
        members.forEach(member -> member.wire().close());
        members.clear();
    }

    private synchronized int size() {
        return members.size();
    }

    private synchronized void add(Member member) {
        members.add(member);
    }

    private synchronized void tick() {
        for (Member member : members) {
            Stance.drip(member.left(), member.wire());
            member.wire().discard(stance.entry() == Stance.Entry.SLOW_TO_READ ? 1 : Integer.MAX_VALUE);
            if (member.wire().isOver()) {
                member.wire().close();
            }
        }
        members.removeIf(member -> member.wire().isOver());
    }
}
