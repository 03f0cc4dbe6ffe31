package dev.assay.load.internal.wire;

import org.jspecify.annotations.Nullable;

/** A link that carries one exchange at a time, so that the next answer is always that exchange's. */
abstract class SerialLink extends Link {
    private @Nullable Exchange current;

    SerialLink(Owner owner) {
        super(owner);
    }

    /** What to put on the wire for a call. */
    abstract Object request(Exchange exchange);

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports failure to the pipeline.
    public final void send(Exchange exchange) {
        current = exchange;
        context().writeAndFlush(request(exchange), context().voidPromise());
    }

    // A late answer would be taken for the next request's, so the connection has to go.
    @Override
    public final void abandon(Exchange exchange) {
        current = null;
        end(null);
    }

    @Override
    void ended(@Nullable Throwable cause) {
        Exchange exchange = current;
        current = null;
        if (exchange != null) {
            exchange.failed(cause == null ? Causes.CLOSED : Causes.of(cause));
        }
    }

    final @Nullable Exchange current() {
        return current;
    }

    /** A whole answer has come. */
    final void answered() {
        Exchange exchange = current;
        current = null;
        if (exchange == null) {
            if (isOpen()) {
                owner.unasked();
            }
            return;
        }
        exchange.answered();
        if (isOpen()) {
            owner.freed(this);
        }
    }
}
