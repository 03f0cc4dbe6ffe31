package dev.assay.contract.http;

import java.io.IOException;

/** Answers requests: a server in memory, or the way to one. */
@FunctionalInterface
public interface Transport {
    Response send(Request request) throws IOException;
}
