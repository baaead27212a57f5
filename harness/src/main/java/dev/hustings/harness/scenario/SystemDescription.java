package dev.hustings.harness.scenario;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.Tree;
import dev.hustings.history.SystemInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What a scenario file says under {@code system}, as an immutable value. Texts may hold the same placeholders, and are
 * checked by {@link Scenario#of(SystemDescription)}.
 */
public final class SystemDescription {
    /** Says nothing yet. */
    public static final SystemDescription EMPTY = new SystemDescription(Tree.of(Place.JAVA, "system", Map.of()));

    final Tree tree;

    private SystemDescription(Tree tree) {
        this.tree = tree;
    }

    /** Sets any key of a system. A map is merged with what the key had, and {@code args} add up. */
    public SystemDescription with(String key, Object value) {
        return new SystemDescription(tree.merge(Tree.of(Place.JAVA, "system", Map.of(key, value))));
    }

    /** Adds arguments to each node's command. Each is one word. */
    public SystemDescription args(String... words) {
        return with("args", List.of(words));
    }

    /** One node's entry in {@code ${members}}. */
    public SystemDescription member(String template) {
        return with("member", template);
    }

    /** A node is ready once it listens on this port. */
    public SystemDescription readyOnPort(int port) {
        return with("ready", Map.of("port", port));
    }

    /** A node is ready once a line of its log has this regular expression. */
    public SystemDescription readyOnLog(String regex) {
        return with("ready", Map.of("log", regex));
    }

    /** The longest that a node waits before it stands. */
    public SystemDescription electionTimeout(Duration timeout) {
        return with("election-timeout", timeout);
    }

    /** What the checks may demand beyond plain Raft, in place of any that the system had. */
    public SystemDescription features(SystemInfo.Feature... features) {
        return with("features", List.of(features));
    }

    /** The regular expression of the line in which a node says that it leads, with a group {@code term} if it can. */
    public SystemDescription leaderLog(String regex) {
        return with("log", Map.of("leader", regex));
    }

    /** Likewise for a node that becomes a follower. */
    public SystemDescription followerLog(String regex) {
        return with("log", Map.of("follower", regex));
    }

    /** Likewise for a node that stands. */
    public SystemDescription candidateLog(String regex) {
        return with("log", Map.of("candidate", regex));
    }

    /** Likewise for a vote, with the groups {@code term} and {@code candidate}. */
    public SystemDescription voteLog(String regex) {
        return with("log", Map.of("vote", regex));
    }

    /** The client's class, which has a constructor that takes an {@link dev.hustings.harness.client.Endpoint}. */
    public SystemDescription client(Class<? extends Client> client) {
        return new SystemDescription(tree.with("client", Map.of("class", client.getName())));
    }
}
