package dev.assay.contract.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.contract.internal.model.Value;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueEditsTest {
    private static final Value.Obj BODY = Value.Obj.EMPTY.with("name", new Value.Str("a"));

    private static Stream<String> membersAfterEdits(boolean invents) {
        ValueEdits edits = new ValueEdits(new SplittableRandom(1), List.of("priority"), invents);
        return Stream.generate(() -> (Value.Obj) edits.edit(BODY, BODY))
                .limit(100)
                .flatMap(edited -> edited.members().keySet().stream());
    }

    @Test
    void aWordOfTheCodeBecomesAMemberOnlyOnRequest() {
        assertThat(membersAfterEdits(true)).contains("priority");
        assertThat(membersAfterEdits(false)).containsOnly("name");
    }
}
