package dev.assay.gen;

import dev.assay.gen.internal.NumberGenerators;
import dev.assay.gen.internal.RegexGenerator;
import dev.assay.gen.internal.TimeGenerators;
import dev.assay.gen.internal.derivation.ValidationConstraints;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.choice.SeededRandom;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generators for the JDK's value types, within their constraints. */
final class JdkScalars {
    private static final String EMAIL =
            "[a-zA-Z0-9_+-]{1,12}(\\.[a-z0-9]{1,8})?@[a-z]([a-z0-9-]{0,8}[a-z0-9])?\\.[a-z]{2,6}";
    private static final String ADDRESS =
            "https?://[a-z]{1,8}\\.example(:[1-9][0-9]{1,3})?(/([a-zA-Z0-9._~-]|%20){0,8}){0,3}";
    private static final List<String> ZONES = List.of(
            "UTC",
            "Europe/London",
            "America/New_York",
            "America/St_Johns",
            "Asia/Kathmandu",
            "Australia/Lord_Howe",
            "Pacific/Apia");

    // Fixed, since cases that depended on the clock would not replay.
    private static final Instant SURELY_PAST = Instant.parse("2020-01-01T00:00:00Z");
    private static final Instant SURELY_FUTURE = Instant.parse("2200-01-01T00:00:00Z");

    private JdkScalars() {}

    static Optional<Gen<?>> of(Class<?> type, ValidationConstraints limits) {
        return Optional.<Gen<?>>ofNullable(number(type, limits))
                .or(() -> Optional.ofNullable(plain(type, limits)))
                .or(() -> Optional.ofNullable(time(type, limits)));
    }

    private static @Nullable Gen<?> number(Class<?> type, ValidationConstraints limits) {
        return switch (type.getName()) {
            case "java.lang.Byte" -> whole(limits, Byte.SIZE).map(BigInteger::byteValue);
            case "java.lang.Short" -> whole(limits, Short.SIZE).map(BigInteger::shortValue);
            case "java.lang.Integer" -> whole(limits, Integer.SIZE).map(BigInteger::intValue);
            case "java.lang.Long" -> whole(limits, Long.SIZE).map(BigInteger::longValue);
            case "java.math.BigInteger" -> whole(limits, NumberGenerators.HUGE.bitLength());
            case "java.math.BigDecimal" -> isBounded(limits) ? decimals(limits) : Gen.bigDecimals();
            case "java.lang.Double" -> isBounded(limits) ? reals(limits, false) : Gen.doubles();
            case "java.lang.Float" -> isBounded(limits) ? reals(limits, true).map(Double::floatValue) : Gen.floats();
            case "java.util.OptionalInt" ->
                Gen.optionals(whole(limits, Integer.SIZE))
                        .map(value ->
                                value.stream().mapToInt(BigInteger::intValue).findAny());
            case "java.util.OptionalLong" ->
                Gen.optionals(whole(limits, Long.SIZE))
                        .map(value ->
                                value.stream().mapToLong(BigInteger::longValue).findAny());
            case "java.util.OptionalDouble" ->
                Gen.optionals(Gen.doubles())
                        .map(value -> value.stream().mapToDouble(real -> real).findAny());
            default -> null;
        };
    }

    private static @Nullable Gen<?> plain(Class<?> type, ValidationConstraints limits) {
        return switch (type.getName()) {
            case "java.lang.Boolean" ->
                limits.has("AssertTrue", "AssertFalse") ? Gen.constant(limits.has("AssertTrue")) : Gen.booleans();
            case "java.lang.Character" -> Gen.characters();
            case "java.lang.String", "java.lang.CharSequence" -> text(limits);
            case "java.nio.ByteBuffer" -> Gen.bytes().map(ByteBuffer::wrap);
            case "java.util.UUID" -> Gen.uuids();
            // Choices often repeat within a case, and ids that are made from two of these must not.
            case "java.util.Random" ->
                new Gen<>(new Generator<>(
                        source -> new Random(
                                SeededRandom.seedOfCase(source.draw(Gen.longs().generator), source.position())),
                        "random"));
            case "java.net.URI" -> Gen.matching(ADDRESS).map(URI::create);
            case "java.util.Locale" ->
                Gen.elements("und", "en-US", "de-DE", "tr-TR", "ar-EG", "ja-JP").map(Locale::forLanguageTag);
            case "java.util.Currency" ->
                Gen.elements("USD", "EUR", "JPY", "KWD").map(java.util.Currency::getInstance);
            default -> null;
        };
    }

    private static @Nullable Gen<?> time(Class<?> type, ValidationConstraints limits) {
        Instant first = limits.has("Future", "FutureOrPresent") ? SURELY_FUTURE : TimeGenerators.FIRST;
        Instant last = limits.has("Past", "PastOrPresent") ? SURELY_PAST : TimeGenerators.LAST;
        Gen<Instant> instants = Gen.instants(first, last);
        Gen<LocalDate> dates =
                Gen.dates(LocalDate.ofInstant(first, ZoneOffset.UTC), LocalDate.ofInstant(last, ZoneOffset.UTC));
        Gen<LocalTime> times =
                Gen.durations(Duration.ZERO, Duration.ofDays(1).minusNanos(1)).map(LocalTime.MIDNIGHT::plus);
        Gen<LocalDateTime> local = Gen.combine(dates, times, LocalDateTime::of);
        Gen<ZoneOffset> offsets = Gen.integers(-72, 72).map(quarters -> ZoneOffset.ofTotalSeconds(900 * quarters));
        Gen<ZoneId> zones = Gen.elements(ZONES).map(ZoneId::of);
        return switch (type.getName()) {
            case "java.time.Instant" -> instants;
            case "java.util.Date" -> instants.map(Date::from);
            case "java.time.Duration" -> Gen.durations();
            case "java.time.LocalDate" -> dates;
            case "java.time.LocalTime" -> times;
            case "java.time.LocalDateTime" -> local;
            case "java.time.ZoneOffset" -> offsets;
            case "java.time.ZoneId" -> zones;
            case "java.time.OffsetTime" -> Gen.combine(times, offsets, OffsetTime::of);
            case "java.time.OffsetDateTime" -> Gen.combine(local, offsets, OffsetDateTime::of);
            case "java.time.ZonedDateTime" -> Gen.combine(local, zones, ZonedDateTime::of);
            case "java.time.Year" -> dates.map(Year::from);
            case "java.time.YearMonth" -> dates.map(YearMonth::from);
            case "java.time.MonthDay" -> dates.map(MonthDay::from);
            case "java.time.Period" -> Gen.combine(dates, dates, Period::between);
            default -> null;
        };
    }

    private static Gen<String> text(ValidationConstraints limits) {
        List<Pattern> patterns = new ArrayList<>();
        limits.named("Pattern").forEach(pattern -> patterns.add(compiled(pattern)));
        for (Annotation email : limits.named("Email")) {
            patterns.addAll(List.of(Pattern.compile(EMAIL), compiled(email)));
        }
        int min = limits.minSize();
        int max = limits.maxSize();
        Gen<String> text = Gen.text(min, max);
        if (!patterns.isEmpty()) {
            Generator<String> matching = RegexGenerator.matching(patterns.get(0), min, max);
            text = new Gen<>(matching)
                    .filter(value -> patterns.stream()
                            .allMatch(pattern -> pattern.matcher(value).matches()));
        } else if (isBounded(limits)) {
            text = decimals(limits)
                    .map(BigDecimal::toPlainString)
                    .filter(value -> value.length() >= min && value.length() <= max);
        }
        return limits.has("NotBlank") ? text.filter(value -> !value.trim().isBlank()) : text;
    }

    private static Pattern compiled(Annotation pattern) {
        int flags = 0;
        for (Object flag : (Object[]) ValidationConstraints.member(pattern, "flags")) {
            flags |= switch (flag.toString()) {
                case "CASE_INSENSITIVE" -> Pattern.CASE_INSENSITIVE;
                case "DOTALL" -> Pattern.DOTALL;
                case "COMMENTS" -> Pattern.COMMENTS;
                default -> 0;
            };
        }
        return Pattern.compile((String) ValidationConstraints.member(pattern, "regexp"), flags);
    }

    private static boolean isBounded(ValidationConstraints limits) {
        return limits.limit(-1).isPresent() || limits.limit(1).isPresent();
    }

    private static Gen<BigInteger> whole(ValidationConstraints limits, int bits) {
        BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
        BigInteger min =
                limits.limit(-1).map(limit -> limit.at(0, -1).toBigInteger()).orElse(half.negate());
        BigInteger max =
                limits.limit(1).map(limit -> limit.at(0, 1).toBigInteger()).orElse(half);
        BigInteger lowest = min.max(half.negate());
        BigInteger highest = max.min(half.subtract(BigInteger.ONE));
        return Gen.bigIntegers(lowest, highest);
    }

    private static Gen<BigDecimal> decimals(ValidationConstraints limits) {
        int finest = Stream.of(-1, 1)
                .flatMap(side -> limits.limit(side).stream())
                .mapToInt(limit -> limit.value().scale() + (limit.included() ? 0 : 1))
                .reduce(4, Math::max);
        int scale = limits.places().orElse(finest);
        BigDecimal huge = new BigDecimal(NumberGenerators.HUGE);
        return Gen.bigDecimals(
                limits.limit(-1).map(limit -> limit.at(scale, -1)).orElse(huge.negate()),
                limits.limit(1).map(limit -> limit.at(scale, 1)).orElse(huge),
                scale);
    }

    private static Gen<Double> reals(ValidationConstraints limits, boolean single) {
        if (limits.places().isPresent()) {
            MathContext exact = new MathContext(single ? 6 : 15, RoundingMode.DOWN);
            return decimals(limits).map(decimal -> decimal.round(exact).doubleValue());
        }
        double min = edge(limits, -1, single);
        double max = edge(limits, 1, single);
        return single ? Gen.floats((float) min, (float) max).map(Float::doubleValue) : Gen.doubles(min, max);
    }

    private static double edge(ValidationConstraints limits, int side, boolean single) {
        ValidationConstraints.Limit limit = limits.limit(side).orElse(null);
        if (limit == null) {
            return side * (single ? Float.MAX_VALUE : Double.MAX_VALUE);
        }
        double edge = single ? limit.value().floatValue() : limit.value().doubleValue();
        int beyond = side * BigDecimal.valueOf(edge).compareTo(limit.value());
        if (beyond < 0 || (beyond == 0 && limit.included())) {
            return edge;
        }
        double inwards = -side * Double.MAX_VALUE;
        return single ? Math.nextAfter((float) edge, inwards) : Math.nextAfter(edge, inwards);
    }
}
