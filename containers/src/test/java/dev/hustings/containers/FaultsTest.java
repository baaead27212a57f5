package dev.hustings.containers;

import dev.hustings.harness.WitnessTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

/** The local sandbox's fault tests, in each way that uses Docker. */
@Tag("slow")
@ExtendWith(TestEngine.class)
class FaultsTest {
    private static final String IMAGE = "  image: hustings-test/python\n";

    @Nested
    class InAContainer extends WitnessTest {
        @Override
        protected String prepare() {
            TestEngine.sandbox("container");
            return "";
        }
    }

    @Nested
    class FromAnImage extends WitnessTest {
        @Override
        protected String prepare() {
            TestEngine.sandbox("local");
            return IMAGE;
        }
    }

    @Nested
    class FromAnImageInAContainer extends WitnessTest {
        @Override
        protected String prepare() {
            TestEngine.sandbox("container");
            return IMAGE;
        }
    }
}
