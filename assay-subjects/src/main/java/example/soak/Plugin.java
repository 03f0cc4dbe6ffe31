package example.soak;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/** A class that is loaded again and again, each time by a loader of its own. */
public final class Plugin {
    static Object load() throws IOException, ReflectiveOperationException {
        try (InputStream code = requireNonNull(Plugin.class.getResourceAsStream("Plugin.class"))) {
            return new PluginLoader()
                    .define(code.readAllBytes())
                    .getConstructor()
                    .newInstance();
        }
    }

    private static final class PluginLoader extends ClassLoader {
        Class<?> define(byte[] code) {
            return defineClass(null, code, 0, code.length);
        }
    }
}
