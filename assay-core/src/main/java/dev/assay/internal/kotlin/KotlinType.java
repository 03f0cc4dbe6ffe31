package dev.assay.internal.kotlin;

import java.util.List;
import java.util.Optional;

/**
 * A type as Kotlin's source wrote it. A star is one with nothing in it.
 *
 * @param className its binary name. It is absent for a type variable, and for what Kotlin maps to the JDK's types.
 * @param variable the position of the class's type parameter that it stands for, or else -1
 * @param annotations the binary names of those on it, whether or not the compiler has passed them on to Java
 */
public record KotlinType(
        Optional<String> className,
        int variable,
        boolean nullable,
        List<KotlinType> arguments,
        List<String> annotations) {
    static final KotlinType STAR = new KotlinType(Optional.empty(), -1, false, List.of(), List.of());
}
