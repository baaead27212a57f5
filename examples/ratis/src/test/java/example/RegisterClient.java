package example;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import java.io.IOException;
import java.util.List;
import org.apache.ratis.client.RaftClient;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.retry.RetryPolicies;

/**
 * Ratis's own client, which follows the nodes' redirects to the leader. Reads go through the log, as writes do; with the
 * option {@code read-index} they are Ratis's linearizable reads, on the client's own node.
 */
public final class RegisterClient implements Client {
    private final RaftPeerId node;
    private final boolean readIndex;
    private final RaftClient client;

    public RegisterClient(Endpoint endpoint) {
        List<RaftPeer> peers = endpoint.addresses().entrySet().stream()
                .map(peer -> RaftPeer.newBuilder()
                        .setId(peer.getKey())
                        .setAddress(peer.getValue() + ":" + RegisterServer.PORT)
                        .build())
                .toList();
        node = RaftPeerId.valueOf(endpoint.node());
        readIndex = Boolean.parseBoolean(endpoint.options().get("read-index"));
        client = RaftClient.newBuilder()
                .setProperties(new RaftProperties())
                .setRaftGroup(RaftGroup.valueOf(RegisterServer.GROUP, peers))
                .setLeaderId(node)
                .setRetryPolicy(RetryPolicies.noRetry())
                .build();
    }

    @Override
    public Outcome invoke(Operation operation) {
        try {
            if (operation.isRead()) {
                Message key = Message.valueOf(String.valueOf(operation.key()));
                String value = text(readIndex ? client.io().sendReadOnly(key, node) : client.io().send(key));
                return new Outcome.Ok(value.isEmpty() ? null : Operation.parse(value));
            }
            String old = operation.from() == null ? "" : " " + operation.from();
            String command = operation.key() + " " + operation.to() + old;
            return text(client.io().send(Message.valueOf(command))).equals("true")
                    ? Outcome.OK
                    : new Outcome.Failed("another value");
        } catch (IOException e) {
            // Even "not the leader" is no refusal: a leader that steps down says it of writes that may yet commit.
            // Returning, where throwing would replace this client, keeps what it has learnt of the leader.
            return new Outcome.Unknown(e.toString());
        }
    }

    private static String text(RaftClientReply reply) throws IOException {
        if (!reply.isSuccess()) {
            throw new IOException(reply.getException());
        }
        return reply.getMessage().getContent().toStringUtf8();
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
