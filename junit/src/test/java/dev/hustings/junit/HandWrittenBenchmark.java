package dev.hustings.junit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Times a whole hand-written test, from its annotation to its report. The first is in a JVM that has run none. */
class HandWrittenBenchmark {
    @Test
    void isolatesTheLeaderOfThreeAndAwaitsTheNext() {
        for (int i = 0; i < 7; i++) {
            long began = System.nanoTime();
            Launch launch = Launch.of(HandWrittenTest.Samples.class, "electsAnother");
            System.out.println((System.nanoTime() - began) / 1_000_000 + " ms");
            assertThat(launch.passed).hasSize(1);
        }
    }
}
