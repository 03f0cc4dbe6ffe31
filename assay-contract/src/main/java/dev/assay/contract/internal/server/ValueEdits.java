package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Bool;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Makes one small change somewhere in a value. The result need not be valid.
 *
 * @param words what a text may become
 * @param invents whether a word may also become the name of a member
 */
record ValueEdits(SplittableRandom random, List<String> words, boolean invents) {
    private static final int LATEST_WORDS = 16;

    /** @param donor a value for the same place, parts of which may be taken over */
    Value edit(Value value, Value donor) {
        if (value instanceof Obj object) {
            return inObject(object, donor instanceof Obj other ? other : Obj.EMPTY);
        }
        if (value instanceof Arr list) {
            return inList(list, donor instanceof Arr other && !other.items().isEmpty() ? other : list);
        }
        if (!donor.equals(value) && random.nextInt(3) == 0) {
            return donor;
        }
        if (value instanceof Str && !words.isEmpty()) {
            return new Str(word());
        }
        if (value instanceof Num number) {
            return random.nextBoolean()
                    ? Num.of(random.nextInt(-1, 4))
                    : new Num(number.amount().add(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1)));
        }
        return value instanceof Bool bool ? new Bool(!bool.truth()) : donor;
    }

    private Value inObject(Obj object, Obj donor) {
        List<String> names = Stream.concat(object.members().keySet().stream(), donor.members().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        // Each member has the same chance as a new one, so most edits go on down to the small objects at the leaves.
        if (invents && !words.isEmpty() && random.nextInt(names.size() + 1) == 0) {
            return withNewMember(object);
        } else if (names.isEmpty()) {
            return object;
        }
        String name = any(names);
        Optional<Value> own = object.get(name);
        Value given = donor.get(name).or(() -> own).orElseThrow();
        if (own.isEmpty()) {
            return object.with(name, given);
        }
        return switch (random.nextInt(8)) {
            case 0 -> object.without(name);
            case 1 -> object.with(name, given);
            default -> object.with(name, edit(own.get(), given));
        };
    }

    /** The new member gets a plain value, or takes over that of an old one. */
    private Value withNewMember(Obj object) {
        List<String> names = object.members().keySet().stream().sorted().toList();
        if (!names.isEmpty() && random.nextBoolean()) {
            String old = any(names);
            return (random.nextBoolean() ? object.without(old) : object)
                    .with(word(), object.get(old).orElseThrow());
        }
        Value text = new Str(word());
        List<Value> plain = List.of(
                text, text, Num.of(1), new Bool(true), Obj.EMPTY, new Arr(List.of(text)), Obj.EMPTY.with(word(), text));
        return object.with(word(), any(plain));
    }

    /** Half of the time it is one of the latest, which belong to the code that was reached last. */
    private String word() {
        int among = random.nextBoolean() ? words.size() : Math.min(words.size(), LATEST_WORDS);
        return words.get(words.size() - 1 - random.nextInt(among));
    }

    private Value inList(Arr list, Arr donor) {
        if (list.items().isEmpty()) {
            return donor;
        }
        List<Value> items = new ArrayList<>(list.items());
        int index = random.nextInt(items.size());
        switch (random.nextInt(6)) {
            case 0 -> items.remove(index);
            case 1 -> items.add(index, any(donor.items()));
            default -> items.set(index, edit(items.get(index), any(donor.items())));
        }
        return new Arr(items);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
