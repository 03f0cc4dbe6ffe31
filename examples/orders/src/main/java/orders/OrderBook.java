package orders;

import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.NotFoundException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import orders.server.OrdersApi;
import orders.server.model.Basket;
import orders.server.model.Order;

/** The service itself, behind the generated interface. */
public final class OrderBook implements OrdersApi {
    private final Map<UUID, Order> orders = new ConcurrentHashMap<>();

    @Override
    public Order placeOrder(Basket basket) {
        if (basket == null || basket.getItem() == null || basket.getQuantity() == null) {
            throw new BadRequestException("an item and a quantity are required");
        }
        // The model counts characters, and an emoji is two of Java's.
        long length = basket.getItem().codePoints().count();
        if (length < 1 || length > 40) {
            throw new BadRequestException("an item has from 1 to 40 characters");
        }
        if (basket.getQuantity() < 1 || basket.getQuantity() > 99) {
            throw new BadRequestException("a quantity is from 1 to 99");
        }
        Order order = new Order().id(UUID.randomUUID()).basket(basket).placed(OffsetDateTime.now(ZoneOffset.UTC));
        orders.put(order.getId(), order);
        return order;
    }

    @Override
    public Order getOrder(UUID id) {
        return found(orders.get(id));
    }

    @Override
    public void cancelOrder(UUID id) {
        found(orders.remove(id));
    }

    private static Order found(Order order) {
        if (order == null) {
            throw new NotFoundException("no such order");
        }
        return order;
    }
}
