package dev.hustings.harness.load;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.cluster.LiveCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Opens a run's sessions, and keeps them all on time. */
final class Sessions {
    private static final Duration TEND = Duration.ofMillis(20);

    private final LiveCluster cluster;
    private final ClientFactory factory;
    private final List<Session> all = new CopyOnWriteArrayList<>();

    Sessions(LiveCluster cluster, ClientFactory factory) {
        this.cluster = cluster;
        this.factory = factory;
        cluster.chores().every(TEND, () -> all.forEach(Session::tend));
    }

    Session open(String purpose, String node, Session.Source source) {
        var endpoint = new Endpoint(
                node, cluster.addresses(), Map.of(), cluster.plan().load().timeout());
        var session = new Session(
                purpose + "-" + node,
                () -> factory.open(endpoint),
                () -> cluster.processes().incarnation(node),
                source,
                cluster.chores());
        all.add(session);
        session.tend();
        return session;
    }

    void close(Session session) {
        session.close();
        all.remove(session);
    }

    void close() {
        all.forEach(Session::close);
    }
}
