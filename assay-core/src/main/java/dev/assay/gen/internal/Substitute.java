package dev.assay.gen.internal;

import dev.assay.gen.Gen;
import java.util.Optional;

/** A user's generator for a type, or for one field of it. */
public record Substitute(Class<?> type, Optional<String> field, Gen<?> gen) {}
