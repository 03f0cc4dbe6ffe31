package dispatch;

/** A message such as {@code 17 quote {"item": "lamp", "quantity": 2}}. A reply has the id of its request. */
record Envelope(int id, String kind, String body) {
    static Envelope parse(String text) throws Refused {
        int first = text.indexOf(' ');
        int second = text.indexOf(' ', first + 1);
        if (second < 0) {
            throw new Refused("expected an id, a kind and a body");
        }
        try {
            int id = Integer.parseInt(text, 0, first, 10);
            return new Envelope(id, text.substring(first + 1, second), text.substring(second + 1));
        } catch (NumberFormatException e) {
            throw new Refused("the id is not a number");
        }
    }

    String text() {
        return id + " " + kind + " " + body;
    }
}
