package dev.hustings.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** One session of ZooKeeper's own client, with one server. Only an error that the leader has ordered is definite. */
public final class ZooKeeperClient implements Client {
    /** Long, so that a session outlives a pause of its server: the harness has its own timeout. */
    private static final int SESSION_MILLIS = 30_000;

    private static final int ANY_VERSION = -1;
    private static final byte[] EMPTY = {};

    private final ZooKeeper zooKeeper;
    private final String reads;

    public ZooKeeperClient(String server, String reads) throws IOException, KeeperException, InterruptedException {
        var config = new ZKClientConfig();
        config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
        this.reads = reads;
        this.zooKeeper = new ZooKeeper(server, SESSION_MILLIS, event -> {}, config);
        try {
            // Fails unless the session is made, so that a write is never unknown for want of one.
            zooKeeper.exists("/", false);
        } catch (KeeperException | InterruptedException e) {
            close();
            throw e;
        }
    }

    @Override
    public Outcome invoke(Operation operation) throws KeeperException, InterruptedException {
        String path = "/" + operation.key();
        switch (operation.f()) {
            case Operation.READ -> {
                return new Outcome.Ok(read(path));
            }
            case Operation.WRITE -> put(path, bytes(operation.to()));
            case Operation.CAS -> {
                return compareAndSet(path, operation);
            }
            case Operation.ADD -> create(path + "-" + operation.to(), EMPTY);
            case Operation.ELEMENTS -> {
                catchUp();
                String prefix = operation.key() + "-";
                return new Outcome.Ok(zooKeeper.getChildren("/", false).stream()
                        .filter(name -> name.startsWith(prefix))
                        .map(name -> Operation.parse(name.substring(prefix.length())))
                        .toList());
            }
            default -> throw new IllegalArgumentException("ZooKeeper's client cannot " + operation.f());
        }
        return Outcome.OK;
    }

    private @Nullable Object read(String path) throws KeeperException, InterruptedException {
        if (reads.equals("after-write")) {
            catchUp();
        }
        if (!reads.equals("after-sync")) {
            return get(path, new Stat());
        }
        // A session's requests are served in order, so the read need not wait for the answer to the sync.
        var synced = new CompletableFuture<Integer>();
        zooKeeper.sync(path, (code, same, context) -> synced.complete(code), null);
        Object value = get(path, new Stat());
        KeeperException.Code code = KeeperException.Code.get(synced.join());
        if (code != KeeperException.Code.OK) {
            throw KeeperException.create(code);
        }
        return value;
    }

    /** A server answers reads from its own copy. Only a write, which needs a quorum, proves that copy current. */
    private void catchUp() throws KeeperException, InterruptedException {
        zooKeeper.setData("/", EMPTY, ANY_VERSION);
    }

    private @Nullable Object get(String path, Stat stat) throws KeeperException, InterruptedException {
        try {
            return Operation.parse(new String(zooKeeper.getData(path, false, stat), UTF_8));
        } catch (KeeperException.NoNodeException e) {
            return null;
        }
    }

    private void put(String path, byte[] value) throws KeeperException, InterruptedException {
        try {
            zooKeeper.setData(path, value, ANY_VERSION);
        } catch (KeeperException.NoNodeException absent) {
            try {
                create(path, value);
            } catch (KeeperException.NodeExistsException raced) {
                zooKeeper.setData(path, value, ANY_VERSION);
            }
        }
    }

    private void create(String path, byte[] value) throws KeeperException, InterruptedException {
        zooKeeper.create(path, value, ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
    }

    /** The read may be stale, but then so is its version. */
    private Outcome compareAndSet(String path, Operation operation) throws KeeperException, InterruptedException {
        var stat = new Stat();
        Object value = get(path, stat);
        if (value == null || !value.equals(operation.from())) {
            return new Outcome.Failed("another value");
        }
        try {
            zooKeeper.setData(path, bytes(operation.to()), stat.getVersion());
            return Outcome.OK;
        } catch (KeeperException.BadVersionException e) {
            return new Outcome.Failed("another version");
        }
    }

    private static byte[] bytes(@Nullable Object value) {
        return String.valueOf(value).getBytes(UTF_8);
    }

    /** The library's close waits for a server that may be gone, unless it is interrupted. */
    @Override
    public void close() throws InterruptedException {
        boolean interrupted = Thread.interrupted();
        Thread.currentThread().interrupt();
        try {
            zooKeeper.close();
        } finally {
            var unused = Thread.interrupted();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
