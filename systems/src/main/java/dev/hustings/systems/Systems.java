package dev.hustings.systems;

import dev.hustings.harness.scenario.SystemDescription;
import java.nio.file.Path;
import java.util.List;

/** Where a system's description in Java begins. */
public final class Systems {
    private Systems() {}

    /** The Raft key-value server that comes with Hustings. */
    public static SystemDescription raftNode() {
        return bundled("raft-node");
    }

    /** The etcd that the variable {@code ETCD} names, or else the one on the {@code PATH}. */
    public static SystemDescription etcd() {
        return bundled("etcd");
    }

    /** Any bundled system, by the name that a scenario file uses. */
    public static SystemDescription bundled(String name) {
        return SystemDescription.EMPTY.with("use", name);
    }

    /** A system file. */
    public static SystemDescription file(Path file) {
        return SystemDescription.EMPTY.with("use", file.toAbsolutePath());
    }

    /** Any program, by the words of its command. */
    public static SystemDescription command(String... words) {
        return SystemDescription.EMPTY.with("start", List.of(words));
    }

    /** A class with a {@code main} method. Each node is a JVM of its own, on this JVM's class path. */
    public static SystemDescription mainClass(Class<?> main) {
        return SystemDescription.EMPTY.with("main", main.getName());
    }
}
