package dev.assay.contract.http;

/** Makes the client under test. It is called once for each way of reaching the server. */
@FunctionalInterface
public interface ClientMaker {
    /** Gives an object with a method for each operation. It is closed afterwards if it can be. */
    Object make(Endpoint endpoint) throws Exception;
}
