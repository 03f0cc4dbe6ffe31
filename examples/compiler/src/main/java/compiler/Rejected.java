package compiler;

/** A source or an image is not valid. */
final class Rejected extends Exception {
    private static final long serialVersionUID = 1;

    Rejected(String reason) {
        super(reason);
    }
}
