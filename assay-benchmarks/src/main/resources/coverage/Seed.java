/** Compiled, it is the seed of the subjects that read class files. */
public class Seed {
    private int total;

    public String add(int[] items) {
        for (int item : items) {
            total += item;
        }
        return total > 1 ? "many" : null;
    }
}
