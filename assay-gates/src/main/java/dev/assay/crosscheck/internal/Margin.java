package dev.assay.crosscheck.internal;

import dev.assay.internal.settings.Quantities;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import java.math.BigDecimal;

/**
 * A tolerance or slack.
 *
 * @param isShare whether the amount is a share of the reference's value
 */
public record Margin(BigDecimal amount, boolean isShare) {
    static final Margin NONE = new Margin(BigDecimal.ZERO, false);
    static final Type<Margin> TYPE = Types.TEXT.map(Margin::parse).labelled("number, size or percentage");

    public Margin {
        if (amount.signum() < 0) {
            throw new IllegalArgumentException("a tolerance or slack must be zero or more");
        }
    }

    public static Margin of(double amount) {
        return new Margin(BigDecimal.valueOf(amount), false);
    }

    public static Margin parse(String written) {
        String text = written.strip();
        if (text.endsWith("%")) {
            return new Margin(BigDecimal.valueOf(Quantities.share(text)), true);
        }
        return text.matches("(?i).*b")
                ? new Margin(BigDecimal.valueOf(Quantities.size(text)), false)
                : of(Quantities.number(text));
    }

    BigDecimal around(BigDecimal value) {
        return isShare ? amount.multiply(value.abs()) : amount;
    }

    @Override
    public String toString() {
        return isShare ? Values.shown(amount.movePointRight(2)) + "%" : Values.shown(amount);
    }
}
