package dev.assay.internal.settings;

import java.util.List;
import java.util.Map;

/** The base of the public builders. It keeps their settings out of the public API. */
public abstract class Configured<C extends Configured<C>> {
    private final Settings settings;

    protected Configured(Settings settings) {
        this.settings = settings;
    }

    protected static Settings settingsOf(Configured<?> builder) {
        return builder.settings;
    }

    protected abstract C copy(Settings changed);

    protected final <T> C with(Key<T> key, T value) {
        return copy(settings.with(key, value));
    }

    protected final <T> C adding(Key<List<T>> key, List<? extends T> more) {
        return copy(settings.adding(key, more));
    }

    protected final <T> C putting(Key<Map<String, T>> key, String name, T value) {
        return copy(settings.putting(key, name, value));
    }
}
