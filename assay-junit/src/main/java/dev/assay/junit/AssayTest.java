package dev.assay.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;

/** A test that takes an {@link Assay} and runs checks with it. One that runs none is void. */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Test
@WithAssay
public @interface AssayTest {
    /** Runs only when {@code assay.only} names it, or under the {@code long} profile. */
    boolean optIn() default false;
}
