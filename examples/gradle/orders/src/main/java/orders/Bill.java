package orders;

import java.util.List;
import money.Cents;

/** What was ordered, as prices in cents. */
public record Bill(List<Integer> prices) {
    public String total() {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        return Cents.format(sum);
    }
}
