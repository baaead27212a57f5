package dev.hustings.systems;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.scenario.Bundle;
import dev.hustings.harness.text.Tree;
import dev.hustings.sandbox.JavaPrograms;
import dev.hustings.systems.maelstrom.Maelstrom;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Offers the bundled systems to the harness. */
public final class BundledSystems implements Bundle {

    @Override
    public Map<String, URL> systems() {
        return Stream.of("raft-node", "etcd", "zookeeper", "redis", "redis-sentinel", "maelstrom")
                .collect(Collectors.toMap(
                        name -> name,
                        name -> Objects.requireNonNull(BundledSystems.class.getResource(name + ".yaml"))));
    }

    @Override
    public Map<String, Function<Tree, ClientFactory>> clients() {
        return Map.of(
                "etcd",
                EtcdClient::factory,
                "zookeeper",
                ZooKeeperClients::new,
                "redis",
                RedisClient::factory,
                "maelstrom",
                Maelstrom::clients);
    }

    @Override
    public Map<String, Supplier<List<String>>> programs() {
        return Map.of("raft-node", () -> RaftNode.COMMAND, "maelstrom", Maelstrom::bridge);
    }

    /** Unpacked when first wanted. */
    private static final class RaftNode {
        static final List<String> COMMAND = JavaPrograms.command(
                List.of(JavaPrograms.extract(BundledSystems.class, "hustings-node.jar")),
                "dev.hustings.node.Main",
                List.of("--warm-up"));
    }
}
