package dev.assay.contract.internal.values;

import dev.assay.contract.internal.model.Carrier;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Layout;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.gen.Gen;
import dev.assay.internal.choice.Discard;
import dev.assay.internal.choice.Generator;
import dev.assay.internal.choice.Recording;
import dev.assay.internal.choice.Source;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Makes valid messages for one direction. Each field has passed the validator, and survives its own encoding. */
public final class Messages {
    private static final int ATTEMPTS = 40;

    private final Carrier carrier;
    private final Direction direction;
    private final Taste taste;
    private final Map<Taste, Palette> palettes = new EnumMap<>(Taste.class);

    /** A value, with the choices that shrink it. */
    public record Drawn<T>(T value, Recording choices) {}

    public Messages(Carrier carrier, Direction direction, Taste taste) {
        this.carrier = carrier;
        this.direction = direction;
        this.taste = taste;
    }

    /**
     * The first value that a generator does not discard.
     *
     * @throws Discard if it discards them all
     */
    public static <T> Drawn<T> sample(Generator<T> generator, long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        for (int attempt = 1; ; attempt++) {
            try {
                Source source = Source.random(seeds.nextLong());
                T value = source.draw(generator);
                return new Drawn<>(value, source.recording());
            } catch (Discard discarded) {
                if (attempt == ATTEMPTS) {
                    throw discarded;
                }
            }
        }
    }

    public Taste taste() {
        return taste;
    }

    /** Random messages in any of the layouts. The fields that are given keep their values. */
    public Generator<Message> random(List<Layout> layouts, Map<String, Value> given) {
        Gen<Layout> anyLayout = Gen.elements(layouts);
        return new Generator<>(
                source -> draw(source, source.draw(anyLayout), Fullness.RANDOM, taste, given), "message");
    }

    /** The minimal or the maximal row, which tests structure and so has plain values. */
    public Generator<Message> row(Layout layout, Fullness fullness, Map<String, Value> given) {
        return new Generator<>(source -> draw(source, layout, fullness, Taste.PLAIN, given), "row");
    }

    /** A maximal row whose values are long enough to be recognised on the wire. */
    public Generator<Message> distinctive(Layout layout) {
        return new Generator<>(source -> draw(source, layout, Fullness.MAXIMAL, Taste.WIRE_EXACT, Map.of()), "row");
    }

    /** The least value of a shape within a field, if there is one. */
    Optional<Value> least(Field field, Shape shape, long seed) {
        try {
            return Optional.of(
                    new Drawer(palette(Taste.PLAIN), Source.random(seed), Fullness.MINIMAL, carrier.alphabet(field))
                            .wanted(shape, value -> true));
        } catch (Discard impossible) {
            return Optional.empty();
        }
    }

    /** Whether a receiver would read this very value from the field. */
    public boolean isCarried(Field field, Value value) {
        return carrier.carried(field, value).filter(value::equals).isPresent();
    }

    Carrier carrier() {
        return carrier;
    }

    private Message draw(Source source, Layout layout, Fullness fullness, Taste flavour, Map<String, Value> given) {
        Map<String, Value> values = new LinkedHashMap<>();
        for (Field field : layout.fields()) {
            Drawer drawer = new Drawer(palette(flavour), source, fullness, carrier.alphabet(field));
            Predicate<Value> carried = value -> isCarried(field, value);
            if (given.containsKey(field.key())) {
                values.put(field.key(), given.get(field.key()));
            } else if (field.member().required()) {
                values.put(field.key(), drawer.required(field.key(), field.shape(), carried));
            } else if (drawer.includes(field.member())) {
                drawer.optional(field.shape(), carried).ifPresent(value -> values.put(field.key(), value));
            }
        }
        return new Message(layout, new Obj(values));
    }

    private Palette palette(Taste flavour) {
        return palettes.computeIfAbsent(flavour, each -> new Palette(direction, each));
    }
}
