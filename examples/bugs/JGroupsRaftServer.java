import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jgroups.JChannel;
import org.jgroups.raft.RaftHandle;
import org.jgroups.raft.StateMachine;

/** A key-value server on jgroups-raft. Reads go through the log too, so they are linearizable if the library is right. */
public final class JGroupsRaftServer implements StateMachine {
    private final Map<String, String> values = new HashMap<>();

    public static void main(String[] args) throws Exception {
        JChannel channel = new JChannel("stack.xml").name(args[0]);
        RaftHandle raft = new RaftHandle(channel, new JGroupsRaftServer());
        channel.connect("kv");
        HttpServer server = HttpServer.create(new InetSocketAddress(8000), 0);
        server.createContext("/status", exchange -> answer(exchange, 200, status(raft)));
        server.createContext("/kv/", exchange -> submit(exchange, raft));
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
    }

    /** The role and the term are two reads, and belong together only if the term has not moved. */
    private static String status(RaftHandle raft) {
        long term = raft.currentTerm();
        String role = raft.isLeader() ? "leader" : raft.leader() != null ? "follower" : "candidate";
        return term == raft.currentTerm() ? role + " in term " + term : "changing";
    }

    /** A command is "KEY" for a read, and "KEY=VALUE" for a write. */
    private static void submit(HttpExchange exchange, RaftHandle raft) throws IOException {
        String command = exchange.getRequestURI().getPath();
        if (exchange.getRequestMethod().equals("PUT")) {
            command += "=" + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        }
        if (raft.leader() == null) {
            answer(exchange, 503, "no leader");
            return;
        }
        try {
            byte[] bytes = command.getBytes(UTF_8);
            answer(exchange, 200, new String(raft.set(bytes, 0, bytes.length, 10, TimeUnit.SECONDS), UTF_8));
        } catch (Exception e) {
            answer(exchange, 500, e.toString());
        }
    }

    private static void answer(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public byte[] apply(byte[] data, int offset, int length, boolean answerWanted) {
        String[] command = new String(data, offset, length, UTF_8).split("=", 2);
        if (command.length == 2) {
            values.put(command[0], command[1]);
        }
        return values.getOrDefault(command[0], "null").getBytes(UTF_8);
    }

    @Override
    public void writeContentTo(DataOutput out) throws IOException {
        out.writeInt(values.size());
        for (Map.Entry<String, String> entry : values.entrySet()) {
            out.writeUTF(entry.getKey());
            out.writeUTF(entry.getValue());
        }
    }

    @Override
    public void readContentFrom(DataInput in) throws IOException {
        values.clear();
        for (int left = in.readInt(); left > 0; left--) {
            values.put(in.readUTF(), in.readUTF());
        }
    }
}
