import dispatch.Client;
import dispatch.Dispatcher;
import dispatch.Order;
import dispatch.PriceList;
import dispatch.Server;
import java.util.Map;

/** A user's first program. It has only the published jar, and what that declares. */
public class FirstQuote {
    public static void main(String[] args) {
        try (Server server = new Server(new Dispatcher(new PriceList(Map.of("lamp", 1250))), 0);
                Client client = new Client(server.address())) {
            long cents = client.quote(new Order("lamp", 2)).join();
            assert cents == 2500 : cents;
        }
    }
}
