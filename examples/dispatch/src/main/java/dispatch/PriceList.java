package dispatch;

import java.util.Map;
import java.util.TreeMap;

/** A backend with a fixed price for each item, whose name may be in any case. */
public final class PriceList implements Backend {
    private final Map<String, Integer> prices = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public PriceList(Map<String, Integer> prices) {
        this.prices.putAll(prices);
    }

    @Override
    public long quote(Order order) throws Refused {
        Integer price = prices.get(order.item());
        if (price == null) {
            throw new Refused("no such item");
        }
        return (long) price * order.quantity();
    }
}
