package dev.assay.contract.http;

import java.net.URI;
import java.net.http.HttpClient;

/** Where a client finds its server. To run in memory, it must send through one of the two senders given here. */
public interface Endpoint {
    /** Such as {@code http://127.0.0.1:41234}, with no path. In memory, nothing listens there. */
    URI uri();

    /** Reaches the server, in memory or over its socket. */
    HttpClient httpClient();

    /** The same, for a client with an HTTP layer of its own. */
    Transport transport();
}
