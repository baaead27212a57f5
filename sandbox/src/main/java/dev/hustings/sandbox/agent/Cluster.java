package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.Sandbox;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.SandboxSpec;
import dev.hustings.sandbox.intercept.Interception;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.linux.Namespace;
import dev.hustings.sandbox.net.Entrance;
import dev.hustings.sandbox.net.Gateway;
import dev.hustings.sandbox.net.Relay;
import dev.hustings.sandbox.net.Switch;
import dev.hustings.sandbox.net.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Puts a sandbox's parts together. */
final class Cluster {
    private static final Path SCRATCH = Path.of("/run/hustings");

    /** What every node uses. */
    record Shared(Owner owner, Wiring wiring, Switch packets, Entrance entrance) {}

    private final Shared shared;
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    Cluster(SandboxSpec spec, String subnet, boolean remote, Owner owner) throws IOException {
        List<String> hosts = new ArrayList<>();
        for (SandboxSpec.Node node : spec.nodes()) {
            hosts.add(node.name());
        }
        mountPrivateFiles(hosts, subnet);
        int clients = hosts.size();
        hosts.add(Sandbox.CLIENTS);

        Wiring wiring = new Wiring(subnet, hosts.size(), SCRATCH);
        // Opening the switch's socket mostly waits for the kernel, so the hosts are wired meanwhile.
        CompletableFuture<Switch> opening = new CompletableFuture<>();
        new Thread(() -> {
                    wiring.hub().enter();
                    opening.complete(new Switch(hosts, spec.seed()));
                })
                .start();
        List<Wiring.Cable> cables = wiring.connect(0, clients);
        Relay relay = new Relay(cables.get(clients).network()::enter);
        if (remote) {
            Gateway.admit(relay, subnet);
        }
        shared = new Shared(owner, wiring, opening.join(), remote ? owner::serve : relay);
        shared.packets().plug(clients, cables.get(clients).port());

        for (int host = 0; host < clients; host++) {
            SandboxSpec.Node node = spec.nodes().get(host);
            Path scratch = Files.createDirectory(SCRATCH.resolve("node" + host));
            Interception interception = new Interception(node.dir(), scratch, spec.clocks(), spec.disks());
            Root root = null;
            if (node.root() != null) {
                List<Path> visible = new ArrayList<>(spec.shared());
                visible.addAll(List.of(node.dir(), scratch));
                root = new Root(node.root(), SCRATCH.resolve("root" + host), visible);
            }
            Node.Identity identity = new Node.Identity(
                    node.name(), host, Wiring.address(subnet, host), node.dir(), root, hostName(node.name()));
            nodes.put(node.name(), new Node(identity, cables.get(host), interception, spec.disks(), shared));
        }
        new Starvation(owner).start();
    }

    // An empty /run also hides the sockets of the machine's daemons, such as its name service cache.
    private static void mountPrivateFiles(List<String> names, String subnet) throws IOException {
        Libc.check(Libc.mount("tmpfs", "/run", "tmpfs", 0, "mode=755"), "mount the sandbox's own /run");
        StringBuilder table = new StringBuilder("127.0.0.1 localhost\n::1 ip6-localhost\n");
        for (int host = 0; host < names.size(); host++) {
            table.append(Wiring.address(subnet, host) + " " + names.get(host) + "\n");
        }
        Path file = Files.writeString(Files.createDirectory(SCRATCH).resolve("hosts"), table);
        Libc.check(
                Libc.mount(file.toString(), "/etc/hosts", "", Libc.MS_BIND, null),
                "mount the sandbox's own /etc/hosts");
    }

    private static Namespace hostName(String name) {
        return Namespace.onOwnThread(() -> {
            Namespace namespace = Namespace.Kind.HOST_NAME.create();
            Libc.check(Libc.sethostname(name, name.length()), "set the host name " + name);
            return namespace;
        });
    }

    Optional<Duration> retransmitCap() {
        return shared.wiring().retransmitCap();
    }

    Switch packets() {
        return shared.packets();
    }

    Node node(String name) {
        Node node = nodes.get(name);
        if (node == null) {
            throw new SandboxException("There is no node " + name + ". The nodes are " + nodes.keySet() + ".");
        }
        return node;
    }
}
