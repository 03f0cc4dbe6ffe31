package orders;

import dev.assay.contract.http.Request;
import dev.assay.contract.http.Response;
import dev.assay.contract.http.Transport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.ExecutionException;
import orders.server.OrdersApi;
import org.glassfish.jersey.internal.MapPropertiesDelegate;
import org.glassfish.jersey.server.ApplicationHandler;
import org.glassfish.jersey.server.ContainerRequest;
import org.glassfish.jersey.server.ContainerResponse;

/** Hands requests straight to Jersey, with no socket. */
final class InMemory implements Transport {
    private static final URI ROOT = URI.create("http://127.0.0.1/");

    private final ApplicationHandler jersey;

    InMemory(OrdersApi api) {
        jersey = new ApplicationHandler(Host.application(api));
    }

    @Override
    public Response send(Request request) throws IOException {
        URI target = ROOT.resolve(request.target());
        ContainerRequest sent = new ContainerRequest(
                ROOT, target, request.method(), null, new MapPropertiesDelegate(), jersey.getConfiguration());
        sent.headers(request.headers());
        sent.setEntityStream(new ByteArrayInputStream(request.body()));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try {
            ContainerResponse answer = jersey.apply(sent, body).get();
            return new Response(answer.getStatus(), answer.getStringHeaders(), body.toByteArray());
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(e);
        }
    }
}
