package notes;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotEmpty;
import org.hibernate.validator.constraints.CodePointLength;

/** OpenAPI counts code points. {@code @Size} counts chars, and would refuse 200 emoji that the model allows. */
record Note(
        @NotEmpty @CodePointLength(max = 200) String text,
        @Min(1) @Max(5) int stars) {}
