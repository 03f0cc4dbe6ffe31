package dev.assay.crosscheck.internal;

import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Type;
import dev.assay.internal.settings.Types;
import java.util.List;

/** How a rule is written. */
final class RuleKeys {
    private enum Word {
        EXACT,
        BRACKET
    }

    private static final Key<Margin> TOLERANCE =
            Key.of("tolerance", Margin.TYPE, "How far the field may be from the reference.");
    private static final Key<Margin> SLACK = Key.of("slack", Margin.TYPE, "How far outside the bracket it may be.")
            .required();
    private static final Key<Margin> BRACKET = Key.of(
            "bracket",
            Margin.TYPE.or(Types.group(List.of(SLACK)).map(bracket -> bracket.get(SLACK))),
            "The slack on each side of the reference's two reads.");

    private RuleKeys() {}

    static Type<Rule> type() {
        return Types.choice(Word.class)
                .<Rule>map(word -> word == Word.EXACT ? new Rule.Exact() : new Rule.Bracket(Margin.NONE))
                .or(Types.group(List.of(TOLERANCE, BRACKET)).map(RuleKeys::ruleOf));
    }

    private static Rule ruleOf(Settings written) {
        written.requireOneOf(TOLERANCE, BRACKET);
        return written.has(TOLERANCE)
                ? new Rule.Tolerance(written.get(TOLERANCE))
                : new Rule.Bracket(written.get(BRACKET));
    }
}
