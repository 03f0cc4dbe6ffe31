package example.property;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Sound functions of numbers, lists and dates. */
public final class Sums {
    private Sums() {}

    public static long add(int first, int second) {
        return (long) first + second;
    }

    public static long magnitude(int value) {
        return value < 0 ? -(long) value : value;
    }

    public static int clamp(int value, int min, int max) {
        return Math.max(min, Math.min(max, value));
    }

    public static int gcd(int first, int second) {
        return second == 0 ? first : gcd(second, first % second);
    }

    public static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    public static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    public static int bitCount(long value) {
        int count = 0;
        for (long rest = value; rest != 0; rest &= rest - 1) {
            count++;
        }
        return count;
    }

    public static double midpoint(double low, double high) {
        return low + (high - low) / 2;
    }

    public static long total(List<Integer> values) {
        long total = 0;
        for (int value : values) {
            total += value;
        }
        return total;
    }

    public static void sort(int[] values) {
        for (int next = 1; next < values.length; next++) {
            int value = values[next];
            int place = next;
            for (; place > 0 && values[place - 1] > value; place--) {
                values[place] = values[place - 1];
            }
            values[place] = value;
        }
    }

    public static List<Integer> sorted(List<Integer> values) {
        int[] array = values.stream().mapToInt(value -> value).toArray();
        sort(array);
        return Arrays.stream(array).boxed().toList();
    }

    public static <T> List<List<T>> chunks(List<T> values, int size) {
        List<List<T>> chunks = new ArrayList<>();
        for (int start = 0; start < values.size(); start += size) {
            chunks.add(values.subList(start, Math.min(values.size(), start + size)));
        }
        return chunks;
    }

    /** Shares that differ by at most a cent. */
    public static List<BigDecimal> split(BigDecimal amount, int ways) {
        long cents = amount.movePointRight(2).longValueExact();
        return IntStream.range(0, ways)
                .mapToObj(index -> BigDecimal.valueOf(cents / ways + (index < cents % ways ? 1 : 0), 2))
                .toList();
    }

    public static LocalDate nextWeekday(LocalDate date) {
        int day = date.getDayOfWeek().getValue();
        return date.plusDays(day >= 5 ? 8 - day : 1);
    }
}
