package dispatch;

/** A request cannot be served. The client is told the reason. */
public final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    public Refused(String reason) {
        super(reason);
    }
}
