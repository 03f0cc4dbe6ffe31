package padding;

import net.jqwik.api.*;
import net.jqwik.api.constraints.*;

class BeforeTest {
    @Property
    boolean padsToTheWidth(@ForAll @AlphaChars String text, @ForAll @IntRange(max = 40) int width) {
        return Padding.left(text, width).length() == Math.max(width, text.length());
    }
}
