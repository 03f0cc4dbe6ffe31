package dev.assay.soak.internal.specimen;

import dev.assay.soak.internal.cycle.Span;
import dev.assay.soak.internal.cycle.Terms;
import dev.assay.soak.internal.trend.Kind;
import dev.assay.soak.internal.trend.Level;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a soak worker is asked, and what it answers. */
final class Messages {
    private Messages() {}

    /** @param target the class to soak, or nothing for the cycle that the test declares */
    record Start(Terms terms, @Nullable String target) {}

    record Run(Span span) {}

    record Settle() {}

    record Sample() {}

    record Weigh() {}

    record Enumerate(Kind kind) {}

    record Dump(Path file) {}

    record Plant(double objectsPerCycle) {}

    record Done() {}

    record Levels(List<Level> levels) {}

    record Names(List<String> names) {}
}
