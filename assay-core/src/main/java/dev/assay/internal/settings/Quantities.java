package dev.assay.internal.settings;

import dev.assay.internal.text.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers with units. Each method throws {@link IllegalArgumentException} with an example of the right form. */
public final class Quantities {
    private static final String DIGITS = "\\d[\\d_]{0,30}(?:\\.\\d{1,30})?|\\.\\d{1,30}";
    private static final Pattern QUANTITY =
            Pattern.compile("([+-]?(?:" + DIGITS + ")(?:[eE][+-]?\\d{1,2})?)\\s*(\\S*)");
    private static final Map<String, Long> NANOS = Map.of(
            "ns", 1L,
            "us", 1_000L,
            "µs", 1_000L,
            "ms", 1_000_000L,
            "s", 1_000_000_000L,
            "m", 60_000_000_000L,
            "min", 60_000_000_000L,
            "h", 3_600_000_000_000L,
            "d", 86_400_000_000_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "", 1L,
            "b", 1L,
            "kb", 1_000L,
            "mb", 1_000_000L,
            "gb", 1_000_000_000L,
            "kib", 1L << 10,
            "mib", 1L << 20,
            "gib", 1L << 30);
    private static final Map<String, Long> BARE = Map.of("", 1L);

    private Quantities() {}

    public static Duration duration(String text) {
        BigDecimal nanos = scaled(text, NANOS, "a duration with its unit, such as 250ms, 30s or 5m");
        // Far enough from the end of long that adding it to a clock reading cannot overflow.
        if (nanos.abs().doubleValue() > 1e18) {
            throw new IllegalArgumentException("'" + text + "' is too long");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    public static long size(String text) {
        return whole(scaled(text, BYTES, "a size, such as 512B, 4KiB or 10MiB").setScale(0, RoundingMode.DOWN), text);
    }

    public static double share(String text) {
        return scaled(text, Map.of("%", 1L), "a percentage, such as 5%")
                .movePointLeft(2)
                .doubleValue();
    }

    public static double factor(String text) {
        return text.strip().endsWith("%")
                ? 1 + share(text)
                : scaled(text, Map.of("x", 1L), "a percentage or a factor, such as 5% or 2x")
                        .doubleValue();
    }

    public static double number(String text) {
        return scaled(text, BARE, "a number, such as 1500 or 0.5").doubleValue();
    }

    public static long wholeNumber(String text) {
        return whole(scaled(text, BARE, "a whole number, such as 20000"), text);
    }

    private static BigDecimal scaled(String text, Map<String, Long> units, String expected) {
        Matcher quantity = QUANTITY.matcher(text.strip());
        if (quantity.matches()) {
            BigDecimal amount = new BigDecimal(quantity.group(1).replace("_", ""));
            String unit = quantity.group(2).toLowerCase(Locale.ROOT);
            Long scale = units.get(unit);
            if (scale != null) {
                return amount.multiply(BigDecimal.valueOf(scale));
            }
            if (unit.isEmpty() && amount.signum() == 0) {
                return amount;
            }
        }
        throw new IllegalArgumentException("expected " + expected + ", not '" + Text.shortened(text, 60) + "'");
    }

    private static long whole(BigDecimal amount, String text) {
        try {
            return amount.longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("'" + text + "' is not a whole number that fits in 64 bits", e);
        }
    }
}
