import static dev.assay.gen.Gen.*;
import static dev.assay.property.Property.*;
import static org.junit.jupiter.api.Assertions.*;

import dev.assay.gen.Gen;
import dev.assay.junit.Assay;
import dev.assay.junit.WithAssay;
import dev.assay.property.Model;
import dev.assay.property.Property;
import example.property.*;
import example.property.Codec.Envelope;
import java.math.*;
import java.util.*;
import java.util.function.Supplier;
import org.junit.jupiter.api.*;

/** Fifty sound properties, from strict to loose, and ten that prove nothing. */
class PropertiesTest {
    private static final Gen<List<Integer>> LISTS = lists(integers());
    private static final Gen<String> SHORT = text(0, 8);
    private static final Gen<Integer> POSITIVE = integers(1, 1_000_000);
    private static final Gen<BigDecimal> MONEY = bigDecimals(BigDecimal.ZERO, new BigDecimal("1e9"), 2);

    @WithAssay
    @TestFactory
    List<DynamicTest> sound(Assay assay) {
        return tests(assay, List.of(
            () -> forAll(Gen.of(Envelope.class), e -> assertEquals(e, Codec.decode(Codec.encode(e)))),
            () -> roundTrip(Gen.of(Envelope.class), Codec::encode, Codec::decode),
            () -> exactRoundTrip(Gen.of(Envelope.class), Codec::encode, Codec::decode),
            () -> forAll(Gen.of(Envelope.class), e -> assertTrue(Codec.encode(e).length >= 16)),
            () -> forAll(Gen.of(Envelope.class), e -> assertEquals(e.id(), Codec.decode(Codec.encode(e)).id())),
            () -> neverThrows(Gen.of(Envelope.class), Codec::encode),
            () -> roundTrip(text(), Words::escape, Words::unescape),
            () -> forAll(text(), s -> assertFalse(Words.escape(s).contains("<"))),
            () -> forAll(text(), s -> assertTrue(Words.escape(s).length() >= s.length())),
            () -> roundTrip(bytes(), Words::hex, Words::unhex),
            () -> agrees(bytes(), Words::hex, HexFormat.of()::formatHex),
            () -> forAll(bytes(), b -> assertEquals(2 * b.length, Words.hex(b).length())),
            () -> forAll(matching("([0-9a-f]{2})*"), s -> assertEquals(s, Words.hex(Words.unhex(s)))),
            () -> forAll(matching("[g-z]{2}"), s -> assertThrows(NumberFormatException.class, () -> Words.unhex(s))),
            () -> idempotent(text(), Words::slug),
            () -> forAll(text(), s -> assertTrue(Words.slug(s).matches("[a-z0-9-]*"))),
            () -> forAll(text(), integers(0, 50), (s, n) -> assertTrue(Words.truncate(s, n).length() <= n)),
            () -> forAll(text(), integers(0, 50), (s, n) -> assertTrue(s.startsWith(Words.truncate(s, n)))),
            () -> forAll(text(), integers(0, 50), (s, n) -> assertTrue(Words.padLeft(s, n).endsWith(s))),
            () -> forAll(text(), integers(0, 50), (s, n) -> assertTrue(Words.padLeft(s, n).length() >= n)),
            () -> forAll(longs(0, Long.MAX_VALUE), n -> assertTrue(Words.isDigits(n.toString()))),
            () -> forAll(text(), s -> assertFalse(Words.isDigits(s + "x"))),
            () -> forAll(SHORT, s -> assertEquals(0, Words.distance(s, s))),
            () -> forAll(SHORT, SHORT, (a, b) -> assertEquals(Words.distance(a, b), Words.distance(b, a))),
            () -> forAll(SHORT, SHORT, SHORT, (a, b, c) ->
                    assertTrue(Words.distance(a, c) <= Words.distance(a, b) + Words.distance(b, c))),
            () -> forAll(integers(), integers(), (a, b) -> assertEquals(Sums.add(a, b), Sums.add(b, a))),
            () -> forAll(integers(), n -> assertTrue(Sums.magnitude(n) >= 0)),
            () -> forAll(integers(), n -> assertTrue(Math.abs(Sums.clamp(n, -9, 9)) <= 9)),
            () -> idempotent(integers(), n -> Sums.clamp(n, 0, 100)),
            () -> forAll(POSITIVE, POSITIVE, (a, b) -> assertEquals(0, a % Sums.gcd(a, b))),
            () -> forAll(POSITIVE, POSITIVE, (a, b) ->
                    assertEquals(BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).intValue(), Sums.gcd(a, b))),
            () -> roundTrip(longs(), Sums::zigzag, Sums::unzigzag),
            () -> agrees(longs(), Sums::bitCount, Long::bitCount),
            () -> forAll(longs(), n -> assertTrue(Sums.bitCount(n) <= 64)),
            () -> forAll(doubles(-1e9, 0), doubles(0, 1e9), (low, high) ->
                    assertAll(() -> assertTrue(Sums.midpoint(low, high) >= low),
                            () -> assertTrue(Sums.midpoint(low, high) <= high))),
            () -> orderIndependent(LISTS, Sums::total),
            () -> orderIndependent(LISTS, Sums::sorted),
            () -> idempotent(LISTS, Sums::sorted),
            () -> agrees(LISTS, Sums::sorted, list -> list.stream().sorted().toList()),
            () -> forAll(LISTS, list -> assertEquals(list.size(), Sums.sorted(list).size())),
            () -> forAll(Gen.of(int[].class), array -> {
                Sums.sort(array);
                for (int i = 1; i < array.length; i++) {
                    assertTrue(array[i - 1] <= array[i]);
                }
            }),
            () -> forAll(LISTS, integers(1, 9), (list, n) ->
                    assertEquals(list, Sums.chunks(list, n).stream().flatMap(List::stream).toList())),
            () -> forAll(LISTS, integers(1, 9), (list, n) ->
                    Sums.chunks(list, n).forEach(chunk -> assertTrue(chunk.size() <= n))),
            () -> forAll(MONEY, integers(1, 12), (amount, n) ->
                    assertEquals(amount, Sums.split(amount, n).stream().reduce(BigDecimal::add).orElseThrow())),
            () -> forAll(dates(), date -> assertTrue(Sums.nextWeekday(date).isAfter(date))),
            () -> forAll(dates(), date -> assertTrue(Sums.nextWeekday(date).getDayOfWeek().getValue() <= 5)),
            () -> forAll(draws(), draw -> {
                int low = draw.from(integers(-100, 100));
                assertTrue(Sums.clamp(draw.from(integers()), low, draw.from(integers(low, 200))) >= low);
            }),
            () -> forAll(integers(), integers(), (a, b) -> {
                assume(a < b);
                assertEquals(a, Sums.clamp(Integer.MIN_VALUE, a, b));
            }),
            () -> threadSafe(Traps::new, integers(), Traps::bracketedSafely).cases(16),
            () -> follows(Model.of(Ring::sound, ArrayDeque<Integer>::new)
                    .command("put", integers(), (ring, queue, n) -> {
                        ring.put(n);
                        queue.add(n);
                    })
                    .when(queue -> queue.size() < Ring.CAPACITY)
                    .command("take", (ring, queue) -> assertEquals(queue.remove(), ring.take()))
                    .when(queue -> !queue.isEmpty()))));
    }

    @WithAssay
    @TestFactory
    List<DynamicTest> vacuous(Assay assay) {
        return tests(assay, List.of(
            () -> forAll(integers(), n -> {}),
            () -> forAll(integers(), n -> assertEquals(n, n)),
            () -> forAll(Gen.of(Envelope.class), e -> Codec.decode(Codec.encode(e))),
            () -> forAll(text(), s -> assertEquals(Words.escape(s), Words.escape(s))),
            () -> forAll(text(), s -> assertNotNull(Words.slug(s))),
            () -> forAll(bytes(), b -> assertTrue(Words.hex(b).length() >= 0)),
            () -> forAll(LISTS, list -> assertDoesNotThrow(() -> Sums.sorted(list))),
            () -> forAll(integers(), n -> {
                long magnitude = Sums.magnitude(n);
                assertTrue(magnitude > 0 || magnitude <= 0);
            }),
            () -> forAll(text(), s -> {
                try {
                    assertEquals(s, Words.unescape(Words.escape(s)));
                } catch (AssertionError swallowed) {
                    return;
                }
            }),
            () -> agrees(longs(), Sums::bitCount, Sums::bitCount)));
    }

    private static List<DynamicTest> tests(Assay assay, List<Supplier<Property>> properties) {
        return properties.stream()
                .map(property -> DynamicTest.dynamicTest("property", () -> assay.check(
                        Boolean.getBoolean("waive") ? property.get().waiveControl("for comparison") : property.get())))
                .toList();
    }
}
