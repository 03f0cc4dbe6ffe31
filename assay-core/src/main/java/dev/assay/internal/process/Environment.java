package dev.assay.internal.process;

import dev.assay.internal.settings.Template;
import java.util.HashMap;
import java.util.Map;

/** The variables that Assay adds to its own for a process. */
public record Environment(Map<String, String> own) {
    /** What Assay hands over, with the user's variables, which may refer to those, on top. */
    public static Environment of(Map<String, String> handedOver, Map<String, Template> users) {
        Environment base = new Environment(handedOver);
        Map<String, String> all = new HashMap<>(handedOver);
        users.forEach((name, value) -> all.put(name, base.expand(value)));
        return new Environment(Map.copyOf(all));
    }

    /**
     * Expands from these variables, and then from Assay's own.
     *
     * @throws IllegalArgumentException if a name is unset
     */
    public String expand(Template template) {
        Map<String, String> all = new HashMap<>(System.getenv());
        all.putAll(own);
        return template.expand(all);
    }
}
