package dev.hustings.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that gets a running {@link Cluster} as its parameter. When it returns, all is healed and every check runs. */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Test
@Tag("hustings")
@ExtendWith(ClusterTestExtension.class)
public @interface ClusterTest {
    /** A bundled system's name, or a scenario or system file in the working directory or among the test's resources. */
    String value() default "";

    /** In place of a file, a method of the test's class that takes nothing and returns the scenario. */
    String method() default "";

    /** How many nodes; 0 for as many as the scenario says. */
    int nodes() default 0;

    /** The name of a check that must fail for the test to pass. */
    String expect() default "";
}
