package dev.assay.internal.gate;

import dev.assay.internal.process.Environment;
import dev.assay.internal.settings.Template;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** For a gate that gives each run of a command an {@code OUT} of its own. */
public final class OutFolders {
    private OutFolders() {}

    /** The check's variables, with those of {@code env} expanded again, since they may refer to {@code OUT}. */
    public static Map<String, String> variables(Path out, Context context) {
        Map<String, Template> users = context.settings().map(CommonKeys.ENV);
        Map<String, String> handedOver = new HashMap<>(context.environment());
        handedOver.keySet().removeAll(users.keySet());
        handedOver.put("OUT", out.toString());
        return Environment.of(handedOver, users).own();
    }
}
