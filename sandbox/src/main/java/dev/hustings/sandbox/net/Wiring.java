package dev.hustings.sandbox.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.Child;
import dev.hustings.sandbox.linux.Namespace;
import dev.hustings.sandbox.linux.PacketSocket;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes a network namespace for each host, joined by a veth pair to the switch's. A host is a node or the clients, and
 * host N has the address N + 1 in the subnet.
 */
public final class Wiring {
    private static final Duration RETRANSMIT_CAP = Duration.ofSeconds(1);

    // The switch goes by IP address, so every host can have the same Ethernet address.
    private static final String MAC = "02:00:00:00:00:01";

    // One segment a frame, so that a rule's rate is the share of the segments that it touches.
    private static final String LINK = " mtu " + PacketSocket.MTU + " gso_max_segs 1 numtxqueues 1 numrxqueues 1";

    /** A host's network namespace, and the index of the switch's interface to it. */
    public record Cable(Namespace network, int port) {}

    private final String subnet;
    private final int hosts;
    private final Path scratch;
    private final Namespace hub;
    private int nextPort = 100;
    private volatile boolean capped;

    /** Takes the subnet as the first three parts of its addresses. */
    public Wiring(String subnet, int hosts, Path scratch) {
        this.subnet = subnet;
        this.hosts = hosts;
        this.scratch = scratch;
        hub = Namespace.onOwnThread(() -> {
            Namespace network = Namespace.Kind.NETWORK.create();
            setIfPresent("ipv6/conf/default/disable_ipv6", 1);
            // Listing a namespace's sockets walks its whole table, which is otherwise the machine's.
            setIfPresent("ipv4/tcp_child_ehash_entries", 8192);
            return network;
        });
    }

    public static String address(String subnet, int host) {
        return subnet + "." + (host + 1);
    }

    static int host(int lastByteOfAddress) {
        return lastByteOfAddress - 1;
    }

    /** The switch's network namespace. */
    public Namespace hub() {
        return hub;
    }

    public Optional<Duration> retransmitCap() {
        return capped ? Optional.of(RETRANSMIT_CAP) : Optional.empty();
    }

    /** Gives each of the hosts from {@code first} to {@code last} a new network stack, with no sockets. */
    public synchronized List<Cable> connect(int first, int last) {
        return Namespace.onOwnThread(() -> {
            List<Cable> cables = new ArrayList<>();
            StringBuilder links = new StringBuilder();
            for (int host = first; host <= last; host++) {
                hub.enter();
                Cable cable = new Cable(Namespace.Kind.NETWORK.create(), nextPort++);
                tune();
                cables.add(cable);
                links.append("link add port" + cable.port() + " index " + cable.port() + " up" + LINK);
                links.append(" type veth peer name eth0 address " + MAC + LINK);
                links.append(" netns " + cable.network().path() + "\n");
            }
            hub.enter();
            ip("hub", links).awaitSuccess("make the nodes' veth interfaces");
            List<Child> running = new ArrayList<>();
            for (int host = first; host <= last; host++) {
                cables.get(host - first).network().enter();
                running.add(ip("host" + host, addresses(host)));
            }
            for (Child ip : running) {
                ip.awaitSuccess("give a node its address");
            }
            return cables;
        });
    }

    private StringBuilder addresses(int host) {
        // The loopback interface gives up most of 127.0.0.0/8, so that the subnet can leave by eth0.
        StringBuilder commands = new StringBuilder("link set lo up\n")
                .append("address add 127.0.0.1/16 dev lo\n")
                .append("address del 127.0.0.1/8 dev lo\n")
                .append("address add " + address(subnet, host) + "/24 dev eth0 scope global\n")
                .append("link set eth0 up\n");
        for (int peer = 0; peer < hosts; peer++) {
            if (peer != host) {
                commands.append("neighbour add " + address(subnet, peer) + " lladdr " + MAC + " dev eth0\n");
            }
        }
        return commands;
    }

    private Child ip(String name, CharSequence commands) throws IOException {
        return Child.tool(
                "ip",
                "-batch",
                Files.writeString(scratch.resolve(name + ".ip"), commands).toString());
    }

    // These settings belong to the calling thread's network namespace.
    private void tune() {
        if (!setIfPresent("ipv4/conf/all/route_localnet", 1)) {
            throw new SandboxException(
                    "Cannot set route_localnet in a node's network namespace, as /proc/sys is read-only."
                            + " In Docker, add --security-opt systempaths=unconfined.");
        }
        setIfPresent("ipv6/conf/default/disable_ipv6", 1);
        setIfPresent("ipv4/tcp_no_metrics_save", 1);
        setIfPresent("ipv4/tcp_tw_reuse", 1);
        capped = setIfPresent("ipv4/tcp_rto_max_ms", RETRANSMIT_CAP.toMillis());
        if (capped) {
            // TCP gives up after a number of tries, which the cap would use up in seconds.
            setIfPresent("ipv4/tcp_retries2", 255);
            setIfPresent("ipv4/tcp_syn_retries", 120);
            setIfPresent("ipv4/tcp_orphan_retries", 100);
        }
    }

    private static boolean setIfPresent(String setting, long value) {
        try (OutputStream out = new FileOutputStream("/proc/sys/net/" + setting)) {
            out.write(Long.toString(value).getBytes(US_ASCII));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
