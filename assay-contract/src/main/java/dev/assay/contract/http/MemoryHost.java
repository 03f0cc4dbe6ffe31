package dev.assay.contract.http;

/**
 * Hosts a handler in the server under test, with no socket.
 *
 * @param <H> the interface that the server's handlers implement
 */
@FunctionalInterface
public interface MemoryHost<H> {
    /** Gives what passes a request through the server. It is closed afterwards if it can be. */
    Transport start(H handler) throws Exception;
}
