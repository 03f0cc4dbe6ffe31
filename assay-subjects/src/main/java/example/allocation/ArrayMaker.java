package example.allocation;

import java.util.ArrayList;
import java.util.List;

/** A thread that makes one array each time it is asked. Asking and waiting allocate nothing. */
final class ArrayMaker {
    private final List<long[]> last = new ArrayList<>(List.of(new long[0]));
    private long asked;
    private long done;

    synchronized void ask() {
        if (asked++ == 0) {
            Thread thread = new Thread(this::serve, "array-maker");
            thread.setDaemon(true);
            thread.start();
        }
        notifyAll();
    }

    synchronized void await() {
        while (done < asked) {
            pause();
        }
    }

    private synchronized void serve() {
        while (true) {
            for (; done < asked; done++) {
                last.set(0, new long[8]);
            }
            notifyAll();
            pause();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void pause() {
        try {
            wait();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
