package pairs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.assay.contract.http.Response;
import dev.assay.contract.http.Transport;
import jakarta.ws.rs.ext.ContextResolver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.glassfish.jersey.internal.MapPropertiesDelegate;
import org.glassfish.jersey.jackson.JacksonFeature;
import org.glassfish.jersey.server.ApplicationHandler;
import org.glassfish.jersey.server.ContainerFactory;
import org.glassfish.jersey.server.ContainerRequest;
import org.glassfish.jersey.server.ContainerResponse;
import org.glassfish.jersey.server.ResourceConfig;

/** Hosts a JAX-RS resource, as a user would. */
final class Jersey {
    private static final URI ROOT = URI.create("http://127.0.0.1/");
    private static final Logger LOG = Logger.getLogger("org.glassfish.jersey");

    static {
        LOG.setLevel(Level.OFF);
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private Jersey() {}

    static AutoCloseable overSocket(Object resource, int port) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", ContainerFactory.createContainer(HttpHandler.class, configured(resource)));
        server.start();
        return () -> server.stop(0);
    }

    static Transport inMemory(Object resource) {
        ApplicationHandler application = new ApplicationHandler(configured(resource));
        return request -> {
            ContainerRequest sent = new ContainerRequest(
                    ROOT,
                    ROOT.resolve(request.target()),
                    request.method(),
                    null,
                    new MapPropertiesDelegate(),
                    application.getConfiguration());
            sent.headers(request.headers());
            sent.setEntityStream(new ByteArrayInputStream(request.body()));
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            try {
                ContainerResponse answer = application.apply(sent, body).get();
                return new Response(answer.getStatus(), answer.getStringHeaders(), body.toByteArray());
            } catch (InterruptedException | ExecutionException e) {
                throw new IOException(e);
            }
        };
    }

    private static ResourceConfig configured(Object resource) {
        return new ResourceConfig()
                .register(resource)
                .register(JacksonFeature.class)
                .register(new Mappers())
                .property("jersey.config.server.wadl.disableWadl", true);
    }

    public static final class Mappers implements ContextResolver<ObjectMapper> {
        private final ObjectMapper mapper = new ObjectMapper()
                .registerModule(new JavaTimeModule())
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

        @Override
        public ObjectMapper getContext(Class<?> type) {
            return mapper;
        }
    }
}
