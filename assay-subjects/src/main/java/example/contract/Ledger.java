package example.contract;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Accounts, and the entries that are posted to them. */
public interface Ledger {
    record Entry(
            Party party, long cents, Instant at, @Nullable String memo) {}

    sealed interface Party {}

    record Person(String name) implements Party {}

    record Firm(int number) implements Party {}

    final class Overdrawn extends Exception {
        private final long shortfall;

        public Overdrawn(String message, long shortfall) {
            super(message);
            this.shortfall = shortfall;
        }

        public long shortfall() {
            return shortfall;
        }
    }

    /** Gives the new balance. */
    long post(String account, Entry entry) throws Overdrawn;

    List<Entry> history(String account);

    double rate();
}
