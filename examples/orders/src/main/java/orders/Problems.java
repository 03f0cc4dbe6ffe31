package orders;

import com.fasterxml.jackson.core.JacksonException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import orders.server.model.Problem;

/** Gives every refusal the body that the model promises. */
public final class Problems implements ExceptionMapper<Exception> {
    @Override
    public Response toResponse(Exception failure) {
        if (failure instanceof WebApplicationException refusal) {
            Response response = refusal.getResponse();
            return response.hasEntity() ? response : problem(response.getStatus(), refusal.getMessage());
        }
        return failure instanceof JacksonException
                ? problem(400, "the body does not fit the model")
                : problem(500, "the server failed");
    }

    private static Response problem(int status, String reason) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON)
                .entity(new Problem().reason(reason))
                .build();
    }
}
