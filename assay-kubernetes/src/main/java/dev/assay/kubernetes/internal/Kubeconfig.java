package dev.assay.kubernetes.internal;

import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Spelling;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Which cluster to use. Only a kubeconfig can name one: the client's guesses at an address are never taken. */
public record Kubeconfig(Optional<Path> file, Optional<String> context, Optional<String> namespace) {
    private static final int REQUEST_RETRIES = 2;
    private static final int REQUEST_TIMEOUT_MILLIS = 30_000;

    Config load() {
        List<Path> candidates = file.map(List::of)
                .orElseGet(() ->
                        Config.getKubeconfigFilenames().stream().map(Path::of).toList());
        String place = String.join(", ", candidates.stream().map(Path::toString).toList());
        List<Path> files = candidates.stream().filter(Files::isRegularFile).toList();
        if (files.isEmpty()) {
            throw new UsageException(place, "there is no kubeconfig here. Name one with --kubeconfig or KUBECONFIG.");
        }
        Config config = Config.empty();
        String guessedAddress = config.getMasterUrl();
        try {
            KubeConfigUtils.merge(
                    config,
                    context.orElse(null),
                    files.stream()
                            .map(each -> KubeConfigUtils.parseConfig(each.toFile()))
                            .toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        } catch (RuntimeException e) {
            // The parser's message quotes the file, which holds credentials.
            throw new UsageException(place, "cannot be read as a kubeconfig");
        }
        requireContext(config, place);
        if (config.getMasterUrl() == null || config.getMasterUrl().equals(guessedAddress)) {
            throw new UsageException(
                    place, "the context '" + config.getCurrentContext().getName() + "' names no server");
        }
        // The client takes any key from a credential plugin for RSA.
        if (String.valueOf(config.getClientKeyData()).contains("BEGIN EC PRIVATE KEY")) {
            config.setClientKeyAlgo("EC");
        }
        config.setNamespace(namespace.orElse(Objects.requireNonNullElse(config.getNamespace(), "default")));
        config.setRequestRetryBackoffLimit(REQUEST_RETRIES);
        config.setRequestTimeout(REQUEST_TIMEOUT_MILLIS);
        // Over HTTP/2, the JDK's client loses an answer that comes with a GOAWAY, as a refusal of credentials does.
        config.setHttp2Disable(true);
        return config;
    }

    /** The client falls back on the current context, so a misspelt name would run on another cluster. */
    private void requireContext(Config config, String place) {
        List<String> names = config.getContexts().stream()
                .map(NamedContext::getName)
                .filter(Objects::nonNull)
                .toList();
        if (context.isPresent() && !names.contains(context.get())) {
            throw new UsageException(
                    place, "has no context '" + context.get() + "'. " + Spelling.hint(context.get(), names));
        }
        if (config.getCurrentContext() == null) {
            throw new UsageException(place, "has no current context. Name one with --context.");
        }
    }
}
