package dev.hustings.sandbox;

import static dev.hustings.sandbox.Rig.rule;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a power loss differs from a kill, as a peer sees it. */
class PowerTest {
    private Rig rig;

    @BeforeEach
    void connect(@TempDir Path root) throws IOException {
        rig = new Rig(root).startProbes(Rig.NODES);
        rig.order("n1", "connect n2 30000");
        rig.order("n1", "say hello");
        rig.awaitLine("n1", "echo hello");
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aKilledNodeClosesItsConnectionsAndItsPacketsStillArrive() throws IOException {
        rig.sandbox.setNetwork(List.of(rule(1, "n2", "n3", new PacketRule.Hold())));
        int tag = rig.send("n2", "n3", 5);
        rig.sandbox.kill("n2");
        rig.awaitLine("n1", "failed at the end of the stream");
        rig.healAndFlush("n1", "n3");
        assertThat(rig.arrivals("n3", tag)).hasSize(5);
    }

    @Test
    void aNodeWithoutPowerIsSilentAndResetsOldConnectionsOnceBack() throws IOException {
        rig.sandbox.setNetwork(List.of(rule(1, "n2", "n3", new PacketRule.Hold())));
        int tag = rig.send("n2", "n3", 5);
        assertThat(rig.sandbox.powerOff("n2").processes()).isEqualTo(1);
        rig.healAndFlush("n1", "n3");
        assertThat(rig.arrivals("n3", tag)).isEmpty();

        rig.order("n1", "say anyone");
        rig.order("n3", "connect n2 200");
        rig.awaitLine("n3", "failed java.net.SocketTimeoutException");
        assertThat(rig.heard.lines("n1", "failed")).isEmpty();

        rig.startProbes(List.of("n2"));
        rig.awaitLine("n1", "failed java.net.SocketException: Connection reset");
        rig.awaitArrivals("n3", rig.send("n2", "n3", 1), 1);
    }
}
