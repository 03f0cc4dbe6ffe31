package dev.assay.contract.internal.model;

import dev.assay.internal.settings.UsageException;
import java.net.URI;
import java.util.Optional;
import java.util.ServiceLoader;

/** Reads one format of model. Readers register through {@link ServiceLoader}. */
public interface ModelReader {
    /** Fetches the text of a model's files, under the host rule. */
    interface Fetcher {
        String text(URI document);
    }

    /** Such as "OpenAPI 3.0 or 3.1". */
    String format();

    /**
     * The model, or nothing if the document is in another format.
     *
     * @throws UsageException if it is in this format and wrong
     */
    Optional<Model> read(URI document, Fetcher fetcher);
}
