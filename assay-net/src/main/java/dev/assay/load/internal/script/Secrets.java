package dev.assay.load.internal.script;

import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values that requests take from the environment, in each form in which they may be sent. */
public final class Secrets {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?!(?:PORT|SOCKET)(?:_\\w+)?[}:])([A-Za-z_]\\w*)");
    /** To mask a shorter value would spoil a log and hide little. */
    private static final int SHORTEST = 4;

    private Secrets() {}

    public static Set<String> in(Settings check, Sources sources) {
        return Stream.concat(Stream.of(check), check.map(RequestKeys.REQUESTS).values().stream())
                .flatMap(Secrets::templates)
                .flatMap(template -> VARIABLE.matcher(template.text()).results())
                .map(variable -> sources.expander().apply(new Template("${" + variable.group(1) + ":-}")))
                .map(String::strip)
                .filter(value -> value.length() >= SHORTEST)
                .flatMap(value -> Stream.of(value, Escapes.target(value)))
                .collect(Collectors.toSet());
    }

    private static Stream<Template> templates(Settings request) {
        return Stream.concat(
                request.map(RequestKeys.HEADERS).values().stream(),
                Stream.of(RequestKeys.URL, RequestKeys.PATH, RequestKeys.BODY)
                        .flatMap(key -> request.find(key).stream()));
    }
}
