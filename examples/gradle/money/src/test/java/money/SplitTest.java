package money;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.assay.property.junit.ForAll;
import dev.assay.property.junit.IntRange;
import dev.assay.property.junit.Property;

class SplitTest {
    @Property
    void losesNoCent(@ForAll @IntRange(max = 100_000) int cents, @ForAll @IntRange(min = 1, max = 12) int ways) {
        assertEquals(cents, Cents.split(cents, ways).stream().mapToInt(share -> share).sum());
    }
}
