package padding;

import dev.assay.property.junit.*;

class AfterTest {
    @Property
    boolean padsToTheWidth(@ForAll @AlphaChars String text, @ForAll @IntRange(max = 40) int width) {
        return Padding.left(text, width).length() == Math.max(width, text.length());
    }
}
