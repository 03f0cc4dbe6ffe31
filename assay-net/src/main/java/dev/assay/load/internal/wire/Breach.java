package dev.assay.load.internal.wire;

/** The server broke the protocol. The message never quotes what it sent, since that may echo a secret. */
final class Breach extends RuntimeException {
    Breach(String message) {
        super(message, null, false, false);
    }
}
