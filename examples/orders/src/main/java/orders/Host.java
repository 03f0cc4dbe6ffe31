package orders;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.logging.Level;
import java.util.logging.Logger;
import orders.server.OrdersApi;
import org.glassfish.jersey.jackson.JacksonFeature;
import org.glassfish.jersey.server.ContainerFactory;
import org.glassfish.jersey.server.ResourceConfig;

/** Serves an implementation of the API with Jersey, on loopback. */
public final class Host {
    /** Jersey warns that a resource given as an instance will be ignored, and then serves it. */
    private static final Logger FALSE_ALARMS = Logger.getLogger("org.glassfish.jersey.internal.inject.Providers");

    private Host() {}

    public static void main(String[] args) throws IOException {
        listen(new OrderBook(), Integer.parseInt(args[0]));
    }

    static AutoCloseable listen(OrdersApi api, int port) throws IOException {
        // Otherwise each body waits 40 ms for its headers to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.createContext("/", ContainerFactory.createContainer(HttpHandler.class, application(api)));
        server.start();
        return () -> server.stop(0);
    }

    static ResourceConfig application(OrdersApi api) {
        FALSE_ALARMS.setLevel(Level.SEVERE);
        return new ResourceConfig()
                .registerInstances(api, new Json(), new Problems(), JacksonFeature.withoutExceptionMappers())
                .property("jersey.config.server.wadl.disableWadl", true);
    }
}
