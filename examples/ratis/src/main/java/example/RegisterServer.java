package example;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.storage.RaftStorage.StartupOption;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.util.TimeDuration;

/** Registers, replicated by Ratis. The arguments are its name, its folder, and {@code name=host:port,...} for all. */
public final class RegisterServer extends BaseStateMachine {
    static final RaftGroupId GROUP = RaftGroupId.valueOf(new UUID(0, 1));
    static final int PORT = 6000;

    /** It takes no snapshots, so a restart rebuilds this from the log. */
    private final Map<String, String> registers = new ConcurrentHashMap<>();

    public static void main(String[] args) throws Exception {
        // Hustings reads the nodes' roles from their logs, which the tests' own settings would turn off.
        System.setProperty("org.slf4j.simpleLogger.log.org.apache.ratis", "info");
        List<RaftPeer> peers = Arrays.stream(args[2].split(","))
                .map(member -> member.split("="))
                .map(member -> RaftPeer.newBuilder().setId(member[0]).setAddress(member[1]).build())
                .toList();
        File storage = new File(args[1], "raft");
        RaftProperties properties = new RaftProperties();
        GrpcConfigKeys.Server.setPort(properties, PORT);
        RaftServerConfigKeys.setStorageDir(properties, List.of(storage));
        // By default a leader answers reads from its own state, which may be stale.
        RaftServerConfigKeys.Read.setOption(properties, RaftServerConfigKeys.Read.Option.LINEARIZABLE);
        RaftServerConfigKeys.Rpc.setTimeoutMin(properties, TimeDuration.valueOf(500, TimeUnit.MILLISECONDS));
        RaftServerConfigKeys.Rpc.setTimeoutMax(properties, TimeDuration.ONE_SECOND);
        // By default a leader that lost its majority will not stand again for 10 s.
        RaftServerConfigKeys.LeaderElection.setLeaderStepDownWaitTime(properties, TimeDuration.ONE_SECOND);
        RaftServer.newBuilder()
                .setServerId(RaftPeerId.valueOf(args[0]))
                .setGroup(RaftGroup.valueOf(GROUP, peers))
                .setProperties(properties)
                .setStateMachine(new RegisterServer())
                .setOption(storage.exists() ? StartupOption.RECOVER : StartupOption.FORMAT)
                .build()
                .start();
        Thread.currentThread().join();
    }

    /** A query is a key. The answer is its value, or empty. */
    @Override
    public CompletableFuture<Message> query(Message key) {
        String value = registers.getOrDefault(key.getContent().toStringUtf8(), "");
        return CompletableFuture.completedFuture(Message.valueOf(value));
    }

    /** A command is a query, {@code KEY NEW}, or {@code KEY NEW OLD} to compare first. A write says if it stored. */
    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        var entry = transaction.getLogEntry();
        String[] words = entry.getStateMachineLogEntry().getLogData().toStringUtf8().split(" ");
        String answer = registers.getOrDefault(words[0], "");
        if (words.length > 1) {
            boolean stores = words.length == 2 || words[2].equals(answer);
            if (stores) {
                registers.put(words[0], words[1]);
            }
            answer = String.valueOf(stores);
        }
        updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
        return CompletableFuture.completedFuture(Message.valueOf(answer));
    }
}
