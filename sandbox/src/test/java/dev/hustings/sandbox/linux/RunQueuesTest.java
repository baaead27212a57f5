package dev.hustings.sandbox.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunQueuesTest {
    private static final List<Integer> SELF =
            List.of((int) ProcessHandle.current().pid());

    @Test
    void seesThreadsOfTheGivenNameWaitForACore() throws InterruptedException {
        var crowded = new RunQueues();
        var others = new RunQueues();
        List<Thread> crowd = Stream.generate(() -> new Thread(RunQueuesTest::spin, "crowd"))
                .limit(4L * Runtime.getRuntime().availableProcessors())
                .toList();
        crowd.forEach(Thread::start);
        try {
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(RunQueues.WINDOW)
                    .until(() ->
                            crowded.look(SELF, name -> name.startsWith("crowd")).isPresent());
            assertThat(others.look(SELF, name -> name.startsWith("nobody"))).isEmpty();
        } finally {
            for (Thread thread : crowd) {
                thread.interrupt();
                thread.join();
            }
        }
    }

    private static void spin() {
        while (!Thread.currentThread().isInterrupted()) {
            Thread.onSpinWait();
        }
    }
}
