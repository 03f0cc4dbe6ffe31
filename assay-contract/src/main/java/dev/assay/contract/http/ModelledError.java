package dev.assay.contract.http;

/** What a scripted handler throws to answer with one of the model's errors, unless it is a JAX-RS resource. */
public final class ModelledError extends RuntimeException {
    private final transient Response response;

    public ModelledError(Response response) {
        super("a modelled error with the status " + response.status(), null, false, false);
        this.response = response;
    }

    /** What the server should send. */
    public Response response() {
        return response;
    }
}
