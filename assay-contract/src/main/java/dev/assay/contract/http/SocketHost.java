package dev.assay.contract.http;

/**
 * Hosts a handler in the server under test.
 *
 * @param <H> the interface that the server's handlers implement
 */
@FunctionalInterface
public interface SocketHost<H> {
    /** Returns once the server listens on the port of 127.0.0.1, and gives what stops it. */
    AutoCloseable start(H handler, int port) throws Exception;
}
