package example.property;

/** A queue of three numbers. */
public final class Ring {
    public static final int CAPACITY = 3;

    private final int[] slots = new int[CAPACITY];
    private final boolean wraps;
    private int head;
    private int size;

    private Ring(boolean wraps) {
        this.wraps = wraps;
    }

    public static Ring sound() {
        return new Ring(true);
    }

    /** The defect: the head sticks at the last slot. */
    public static Ring sticking() {
        return new Ring(false);
    }

    public void put(int value) {
        slots[(head + size++) % CAPACITY] = value;
    }

    public int take() {
        int value = slots[head];
        head = wraps ? (head + 1) % CAPACITY : Math.min(head + 1, CAPACITY - 1);
        size--;
        return value;
    }

    public int size() {
        return size;
    }
}
