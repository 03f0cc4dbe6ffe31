package dev.assay.contract.http;

import java.util.List;
import java.util.Map;

/**
 * An HTTP request.
 *
 * @param target the path and the query, still percent-encoded
 * @param headers looked up in any letter case
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are handed on, and never compared.
public record Request(String method, String target, Map<String, List<String>> headers, byte[] body) {
    public Request {
        headers = Headers.copyOf(headers);
    }

    /** The target without its query. */
    public String path() {
        int query = target.indexOf('?');
        return query < 0 ? target : target.substring(0, query);
    }

    /** The target after its question mark, which is empty if it has none. */
    public String query() {
        return target.substring(Math.min(target.length(), path().length() + 1));
    }
}
