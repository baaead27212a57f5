package dev.hustings.systems.maelstrom;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;

/** A connection to one node's bridge. */
final class LinKvClient implements Client {
    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final Lines replies;
    private final LinKv requests;

    LinKvClient(InetSocketAddress address, LinKv requests) throws IOException {
        this.requests = requests;
        socket.setTcpNoDelay(true);
        socket.connect(address);
        replies = new Lines(socket.getInputStream(), Lines.MAX_MESSAGE);
    }

    @Override
    public Outcome invoke(Operation operation) throws IOException {
        Map<String, ?> request = requests.request(operation);
        Lines.write(socket.getOutputStream(), Message.of("", "", request).text());
        for (String line = replies.next(); line != null; line = replies.next()) {
            Optional<Message> reply = Message.parse(line)
                    .filter(message -> message.body().get("in_reply_to") instanceof Number id
                            && Long.valueOf(id.longValue()).equals(request.get("msg_id")));
            if (reply.isPresent()) {
                return LinKv.outcome(operation, reply.get());
            }
        }
        throw new EOFException("the connection was closed");
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
