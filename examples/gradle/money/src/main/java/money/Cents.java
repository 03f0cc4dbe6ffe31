package money;

import java.util.ArrayList;
import java.util.List;

/** Amounts of money, none of which is negative. */
public final class Cents {
    private Cents() {}

    public static String format(int cents) {
        return cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
    }

    public static int parse(String text) {
        return Integer.parseInt(text.replace(".", ""));
    }

    /** Shares that differ by a cent at most. */
    public static List<Integer> split(int cents, int ways) {
        List<Integer> shares = new ArrayList<>();
        for (int share = 0; share < ways; share++) {
            shares.add(cents / ways + (share < cents % ways ? 1 : 0));
        }
        return shares;
    }
}
