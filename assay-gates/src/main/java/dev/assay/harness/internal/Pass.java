package dev.assay.harness.internal;

import dev.assay.internal.process.Exit;

/**
 * What one run of a test program showed.
 *
 * @param name empty for the main run
 */
record Pass(String name, Transcript transcript, Exit exit) {
    /** Puts the pass's name before a message or an identity. */
    String label(String text) {
        return name.isEmpty() ? text : "[" + name + "] " + text;
    }
}
