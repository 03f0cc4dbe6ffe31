package dev.assay.load.internal.drive;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The requests that have not ended, linked in the order of their deadlines, and spare objects for the next ones. */
final class Flights {
    private final Supplier<Flight> maker;
    private final Deque<Flight> spare = new ArrayDeque<>();
    private @Nullable Flight oldest;
    private @Nullable Flight newest;
    private int size;

    Flights(Supplier<Flight> maker) {
        this.maker = maker;
    }

    int size() {
        return size;
    }

    @Nullable
    Flight oldest() {
        return oldest;
    }

    Flight add() {
        Flight flight = spare.isEmpty() ? maker.get() : spare.pop();
        flight.earlier = newest;
        flight.later = null;
        if (newest == null) {
            oldest = flight;
        } else {
            newest.later = flight;
        }
        newest = flight;
        size++;
        return flight;
    }

    void remove(Flight flight) {
        if (flight.earlier == null) {
            oldest = flight.later;
        } else {
            flight.earlier.later = flight.later;
        }
        if (flight.later == null) {
            newest = flight.earlier;
        } else {
            flight.later.earlier = flight.earlier;
        }
        size--;
        spare.push(flight);
    }
}
