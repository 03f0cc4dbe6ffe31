package dispatch;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Passes each request to the backend of the moment. */
public final class Dispatcher {
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private volatile Backend backend;

    public Dispatcher(Backend backend) {
        this.backend = backend;
    }

    /** Replaces the backend while requests flow, and tells each client that its quotes are stale. */
    public void switchTo(Backend next) {
        backend = next;
        watchers.forEach(Runnable::run);
    }

    void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    String answer(String message) {
        int id = 0;
        try {
            Envelope request = Envelope.parse(message);
            id = request.id();
            if (!request.kind().equals("quote")) {
                throw new Refused("unknown kind");
            }
            return new Envelope(id, "price", Long.toString(backend.quote(Order.parse(request.body())))).text();
        } catch (Refused e) {
            return new Envelope(id, "refused", e.getMessage()).text();
        }
    }
}
