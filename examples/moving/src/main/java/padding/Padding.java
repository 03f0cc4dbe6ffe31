package padding;

public final class Padding {
    private Padding() {}

    /** Puts spaces in front of the text until it is as wide as asked. */
    public static String left(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }
}
