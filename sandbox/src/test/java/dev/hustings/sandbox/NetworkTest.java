package dev.hustings.sandbox;

import static dev.hustings.sandbox.Rig.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.sandbox.PacketRule.Delay;
import dev.hustings.sandbox.PacketRule.Drop;
import dev.hustings.sandbox.PacketRule.Hold;
import dev.hustings.sandbox.Rig.Arrival;
import dev.hustings.sandbox.Sandbox.PacketCounts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fault on the link from n1 to n2, as the nodes see it. */
class NetworkTest {
    private static Rig rig;
    private static int id;

    @BeforeAll
    static void open(@TempDir Path root) throws IOException {
        rig = new Rig(root).startProbes(Rig.NODES);
    }

    @AfterEach
    void heal() {
        rig.sandbox.setNetwork(List.of());
    }

    @AfterAll
    static void close() {
        rig.close();
    }

    /** Puts the fault in force, and checks that the opposite direction and another link are spared. */
    private static void impair(PacketRule.Action action) throws IOException {
        rig.sandbox.setNetwork(List.of(rule(++id, "n1", "n2", action)));
        for (List<String> link : List.of(List.of("n2", "n1"), List.of("n1", "n3"), List.of("n3", "n2"))) {
            List<Arrival> spared = rig.awaitArrivals(link.get(1), rig.send(link.get(0), link.get(1), 5), 5);
            assertThat(spared).extracting(Arrival::number).containsExactly(0, 1, 2, 3, 4);
        }
        assertThat(counts().matched()).isZero();
    }

    private static PacketCounts counts() {
        return rig.sandbox.packetCounts().get(id);
    }

    @Test
    void aCutDropsEverything() throws IOException {
        impair(new Drop(1));
        int tag = rig.send("n1", "n2", 20);
        rig.healAndFlush("n1", "n2");
        assertThat(rig.arrivals("n2", tag)).isEmpty();
        assertThat(counts()).isEqualTo(new PacketCounts(20, 20, 0, 0, 0, 0));
    }

    @Test
    void lossDropsAShareAndCountsIt() throws IOException {
        impair(new Drop(0.3));
        int tag = rig.send("n1", "n2", 200);
        rig.healAndFlush("n1", "n2");
        assertThat(rig.arrivals("n2", tag)).hasSizeBetween(110, 170).hasSize(200 - (int) counts().dropped());
    }

    @Test
    void aDelayKeepsTheOrder() throws IOException {
        impair(new Delay(Duration.ofMillis(100), Duration.ofMillis(40)));
        List<Arrival> arrivals = rig.awaitArrivals("n2", rig.send("n1", "n2", 50), 50);
        assertThat(arrivals).extracting(Arrival::number).isSorted();
        assertThat(arrivals).allMatch(arrival -> arrival.nanos() >= 60_000_000);
        assertThat(counts().delayed()).isEqualTo(50);
    }

    @Test
    void duplicatesArriveTwice() throws IOException {
        impair(new PacketRule.Duplicate(1));
        assertThat(rig.awaitArrivals("n2", rig.send("n1", "n2", 2), 4))
                .extracting(Arrival::number)
                .containsExactly(0, 0, 1, 1);
    }

    @Test
    void reorderedPacketsAreOvertaken() throws IOException {
        impair(new PacketRule.Reorder(0.5, Duration.ofMillis(200)));
        List<Integer> numbers = rig.awaitArrivals("n2", rig.send("n1", "n2", 50), 50).stream()
                .map(Arrival::number)
                .toList();
        assertThat(numbers)
                .doesNotHaveDuplicates()
                .isNotEqualTo(numbers.stream().sorted().toList());
    }

    @Test
    void aThrottleSpreadsPacketsOut() throws IOException {
        impair(new PacketRule.Throttle(100_000));
        long start = System.nanoTime();
        rig.awaitArrivals("n2", rig.send("n1", "n2", Probe.UDP, 20, 1000, 0), 20);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(200));
    }

    @Test
    void heldPacketsArriveInOrderOnRelease() throws IOException {
        impair(new Hold());
        int tag = rig.send("n1", "n2", 30);
        rig.awaitArrivals("n2", rig.send("n3", "n2", 1), 1);
        assertThat(rig.arrivals("n2", tag)).isEmpty();
        rig.healAndFlush("n1", "n2");
        assertThat(rig.arrivals("n2", tag))
                .hasSize(30)
                .extracting(Arrival::number)
                .isSorted();
        assertThat(counts().held()).isEqualTo(30);
    }

    @Test
    void aRuleOnAPortSparesOthersAndCoversFragments() throws IOException {
        rig.sandbox.setNetwork(List.of(new PacketRule(++id, "n1", "n2", 0, Probe.UDP, new Drop(1))));
        int tag = rig.send("n1", "n2", Probe.UDP, 1, 20_000, 0);
        rig.awaitArrivals("n2", rig.send("n1", "n2", Probe.OTHER_UDP, 1, 20_000, 0), 1);
        rig.healAndFlush("n1", "n2");
        assertThat(rig.arrivals("n2", tag)).isEmpty();
        assertThat(counts().dropped()).isEqualTo(3);
    }

    @Test
    void connectingAcrossACutTimesOut() throws IOException {
        impair(new Drop(1));
        rig.order("n1", "connect n2 100");
        rig.awaitLine("n1", "failed java.net.SocketTimeoutException");
    }

    @Test
    void aConnectionStallsDuringACutAndResumesAfterIt() throws IOException {
        rig.order("n3", "connect n2 30000");
        rig.sandbox.setNetwork(List.of(rule(++id, "n3", "n2", new Drop(1))));
        rig.order("n3", "say hello");
        Rig.until(() -> counts().dropped() >= 2);
        assertThat(rig.heard.lines("n3", "echo")).isEmpty();
        rig.sandbox.setNetwork(List.of());
        rig.awaitLine("n3", "echo hello");
    }
}
