package dev.assay.contract.http;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Header names mean the same in any letter case. */
final class Headers {
    private Headers() {}

    static Map<String, List<String>> copyOf(Map<String, List<String>> headers) {
        Map<String, List<String>> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.forEach((name, values) -> copy.merge(
                name,
                List.copyOf(values),
                (first, more) -> Stream.concat(first.stream(), more.stream()).toList()));
        return Collections.unmodifiableMap(copy);
    }
}
