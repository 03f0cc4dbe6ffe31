import java.io.OutputStream;
import java.net.InetSocketAddress;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** Jetty with its default settings, and a handler that blocks to read the body. */
public class JettyServer extends Handler.Abstract {
    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        Content.Source.asInputStream(request).transferTo(OutputStream.nullOutputStream());
        Content.Sink.write(response, true, "ok", callback);
        return true;
    }

    public static void main(String[] arguments) throws Exception {
        Server server = new Server(new InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("PORT"))));
        server.setHandler(new JettyServer());
        server.start();
    }
}
