package dev.assay.contract.http;

import java.util.List;
import java.util.Map;

/**
 * An HTTP response.
 *
 * @param headers looked up in any letter case
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are handed on, and never compared.
public record Response(int status, Map<String, List<String>> headers, byte[] body) {
    public Response {
        headers = Headers.copyOf(headers);
    }
}
