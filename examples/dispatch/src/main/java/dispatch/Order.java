package dispatch;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;

/** The body of a request for a quote. */
public record Order(String item, int quantity) {
    private static final Gson JSON = new Gson();

    static Order parse(String body) throws Refused {
        try {
            Order order = JSON.fromJson(body, Order.class);
            if (order == null || order.item == null || order.quantity < 1) {
                throw new Refused("expected an item and a quantity");
            }
            return order;
        } catch (JsonParseException e) {
            throw new Refused("the body is not an order");
        }
    }

    String json() {
        return JSON.toJson(this);
    }
}
