package orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.assay.property.junit.ForAll;
import dev.assay.property.junit.IntRange;
import dev.assay.property.junit.Property;
import java.math.BigDecimal;
import java.util.List;

class BillTest {
    @Property
    void totalsThePrices(@ForAll List<@IntRange(max = 100_000) Integer> prices) {
        long cents = prices.stream().mapToLong(price -> price).sum();
        assertEquals(BigDecimal.valueOf(cents, 2).toPlainString(), new Bill(prices).total());
    }
}
