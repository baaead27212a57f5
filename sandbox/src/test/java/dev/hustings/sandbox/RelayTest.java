package dev.hustings.sandbox;

import static dev.hustings.sandbox.Rig.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.sandbox.PacketRule.Drop;
import dev.hustings.sandbox.PacketRule.Hold;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelayTest {
    private Rig rig;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        rig = new Rig(root);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private static int echo(Socket socket, int value) throws IOException {
        socket.getOutputStream().write(value);
        return socket.getInputStream().read();
    }

    @Test
    void servesAPortOnlyWhileTheNodeListens() throws IOException {
        assertThatThrownBy(() -> rig.connect("n1", Probe.ECHO)).isInstanceOf(ConnectException.class);
        rig.startProbes(List.of("n1"));
        assertThat(rig.heard.ports.get("n1")).containsExactly(Probe.UDP, Probe.OTHER_UDP, Probe.ECHO, Probe.CONTROL);
        try (Socket socket = rig.connect("n1", Probe.ECHO)) {
            assertThat(echo(socket, 7)).isEqualTo(7);
            rig.sandbox.kill("n1");
            assertThatThrownBy(() -> rig.connect("n1", Probe.ECHO)).isInstanceOf(ConnectException.class);
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        rig.startProbes(List.of("n1"));
        try (Socket socket = rig.connect("n1", Probe.ECHO)) {
            assertThat(echo(socket, 8)).isEqualTo(8);
        }
    }

    @Test
    void carriesBulkDataOneSegmentAPacketAndPassesOnAHalfClose() throws Exception {
        rig.startProbes(List.of("n1"));
        rig.sandbox.setNetwork(List.of(rule(1, Sandbox.CLIENTS, "n1", new Drop(0))));
        byte[] data = new byte[24_000_000];
        new Random(1).nextBytes(data);
        try (Socket socket = rig.connect("n1", Probe.ECHO)) {
            FutureTask<Boolean> writer = new FutureTask<>(() -> {
                socket.getOutputStream().write(data);
                socket.shutdownOutput();
                return true;
            });
            new Thread(writer).start();
            assertThat(socket.getInputStream().readAllBytes()).isEqualTo(data);
            assertThat(writer.get()).isTrue();
        }
        assertThat(rig.sandbox.packetCounts().get(1).matched()).isGreaterThan(data.length / 8000);
    }

    @Test
    void rulesApplyToClients() throws IOException {
        rig.startProbes(List.of("n1", "n2"));
        try (Socket first = rig.connect("n1", Probe.ECHO);
                Socket second = rig.connect("n2", Probe.ECHO)) {
            assertThat(echo(first, 1)).isEqualTo(1);
            rig.sandbox.setNetwork(List.of(rule(1, "n1", Sandbox.CLIENTS, new Hold())));
            first.getOutputStream().write(2);
            Rig.until(() -> rig.sandbox.packetCounts().get(1).held() >= 2);
            assertThat(echo(second, 3)).isEqualTo(3);
            assertThat(first.getInputStream().available()).isZero();
            rig.sandbox.setNetwork(List.of());
            assertThat(first.getInputStream().read()).isEqualTo(2);
        }
    }

    @Test
    void aPortThatTheMachineHoldsFailsTheSandbox() throws IOException {
        try (ServerSocket squatter =
                new ServerSocket(Probe.ECHO, 1, InetAddress.getByName(rig.sandbox.address("n1")))) {
            rig.start("n1", Rig.command(Rig.probe()));
            Rig.until(() -> !rig.heard.failures.isEmpty());
            assertThat(rig.heard.failures)
                    .singleElement()
                    .asString()
                    .contains("n1", "port " + squatter.getLocalPort(), "another port");
            assertThat(rig.heard.lines("n1")).doesNotContain("ready");
            assertThatThrownBy(() -> rig.sandbox.kill("n1")).hasMessageContaining("another port");
        }
    }

    @Test
    void aNodeCannotReachTheMachine() throws IOException {
        try (ServerSocket outside = new ServerSocket(Probe.ECHO, 1, InetAddress.getByName(rig.sandbox.address("n2")))) {
            rig.startProbes(List.of("n1"));
            rig.order("n1", "connect " + outside.getInetAddress().getHostAddress() + " 30000");
            rig.awaitLine("n1", "failed java.net.ConnectException");
        }
        String routes =
                rig.sandbox.exec("n1", Rig.shell("ip route"), Rig.PATIENCE).output();
        assertThat(routes.lines()).singleElement().asString().startsWith("127.");
    }

    @Test
    void twoSandboxesDoNotDisturbEachOther(@TempDir Path root) throws IOException {
        rig.startProbes(List.of("n1", "n2"));
        try (Rig other = new Rig(root).startProbes(List.of("n1", "n2"))) {
            assertThat(other.sandbox.address("n1")).isNotEqualTo(rig.sandbox.address("n1"));
            other.sandbox.setNetwork(List.of(rule(1, "n1", "n2", new Drop(1))));
            other.sandbox.kill("n2");
            rig.awaitArrivals("n2", rig.send("n1", "n2", 3), 3);
            assertThat(other.sandbox.packetCounts().get(1).matched()).isZero();
        }
        rig.awaitArrivals("n2", rig.send("n1", "n2", 3), 3);
    }
}
