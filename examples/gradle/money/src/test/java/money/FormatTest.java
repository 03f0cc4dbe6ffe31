package money;

import dev.assay.gen.Gen;
import dev.assay.junit.Assay;
import dev.assay.junit.AssayTest;
import dev.assay.property.Property;

class FormatTest {
    @AssayTest
    void readsWhatItWrites(Assay assay) {
        assay.check(Property.roundTrip(Gen.integers(0, 1_000_000), Cents::format, Cents::parse));
    }
}
