package dev.hustings.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that is invoked once a seed. It returns nothing, and gives a scenario to its {@link Hustings} parameter. */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@Tag("hustings")
@ExtendWith(FaultTestExtension.class)
public @interface FaultTest {
    /** How many seeds to try. The property {@code hustings.seeds} overrides it. */
    int seeds() default 1;

    /** The name of a check that must fail for the test to pass. */
    String expect() default "";
}
