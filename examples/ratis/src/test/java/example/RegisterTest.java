package example;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.junit.Cluster;
import dev.hustings.junit.ClusterTest;
import dev.hustings.junit.FaultTest;
import dev.hustings.junit.Hustings;
import java.nio.file.Path;
import java.time.Duration;

class RegisterTest {
    @FaultTest
    void survivesFaults(Hustings hustings) {
        hustings.run(Scenario.read(Path.of("ratis.yaml")));
    }

    @ClusterTest("ratis.yaml")
    void keepsAWriteWhenTheLeaderIsKilled(Cluster cluster) {
        String old = cluster.awaitLeader().node();
        var patiently = await().atMost(Duration.ofMinutes(1));
        patiently.until(() -> cluster.write("leader", "x", 1) instanceof Outcome.Ok);
        cluster.kill(old);
        assertNotEquals(old, cluster.awaitNewLeader().node());
        patiently.until(() -> cluster.read("leader", "x").equals(new Outcome.Ok(1L)));
    }
}
