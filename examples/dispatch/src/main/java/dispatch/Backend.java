package dispatch;

/** Prices orders, in cents. It is called on the server's thread, and must not block. */
public interface Backend {
    long quote(Order order) throws Refused;
}
