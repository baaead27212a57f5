package dev.hustings.systems.maelstrom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs as a node, with a Maelstrom program as its child. Its arguments are those of {@code start} in maelstrom.yaml, and
 * then the program's command.
 */
final class Bridge {
    static final int CLIENT_PORT = 8000;
    static final String WARM_UP = "--warm-up";

    private static final int OWN_ARGUMENTS = 8;
    private static final int CANNOT_RUN = 127;
    /** A program that falls further behind than this loses messages. */
    private static final int MAX_WAITING = 10_000;

    private static final long LAST_WORDS_MILLIS = 1000;
    private static final List<String> SERVICES = List.of("lin-kv", "seq-kv", "lww-kv", "lin-tso");

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private final Log log;
    private final Roster roster;
    private final int self;
    private final Witness witness;
    private final Peers peers;
    private final Process program;
    private final BlockingQueue<Message> inbox = new LinkedBlockingQueue<>(MAX_WAITING);
    private final Map<String, Socket> clients = new ConcurrentHashMap<>();
    private final CountDownLatch initialized = new CountDownLatch(1);

    private Bridge(Log log, Roster roster, int self, Witness witness, Peers peers, Process program) {
        this.log = log;
        this.roster = roster;
        this.self = self;
        this.witness = witness;
        this.peers = peers;
        this.program = program;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        var log = new Log(new PrintStream(System.out, false, UTF_8));
        List<String> words = List.of(args);
        if (words.equals(List.of(WARM_UP))) {
            Message.parse(
                    Message.of("c0", "n0", Map.of("node_ids", List.of("n0"))).text());
            return;
        } else if (words.size() <= OWN_ARGUMENTS || !words.get(2).matches("[01]")) {
            log.say("the system needs the program's command in 'args', and a 'first-id' of 0 or 1");
            System.exit(2);
        }
        var roster = Roster.parse(words.get(1), Integer.parseInt(words.get(2)));
        int self = roster.names().indexOf(words.get(0));
        var witness = new Witness(Witness.Dialect.of(words.subList(3, OWN_ARGUMENTS)), log::say);
        var peers = new Peers(roster, self);
        Process program;
        try {
            program = new ProcessBuilder(words.subList(OWN_ARGUMENTS, words.size())).start();
        } catch (IOException e) {
            log.say(String.valueOf(e.getMessage()));
            System.exit(CANNOT_RUN);
            return;
        }
        System.exit(new Bridge(log, roster, self, witness, peers, program).run());
    }

    /** Returns the program's exit code. */
    private int run() throws IOException, InterruptedException {
        var door =
                new ServerSocket(CLIENT_PORT, 1024, roster.addresses().get(self).getAddress());
        log.say("the program knows " + roster.names().get(self) + " as " + roster.id(self)
                + ". Waiting for it to print init_ok as one line on standard output, and to flush that");
        Thread errors = spawn(() -> log.copy(program.getErrorStream()));
        Thread output = spawn(this::readProgram);
        spawn(this::feedProgram);
        spawn(this::readPeers);
        spawn(() -> admitClients(door));
        int code = program.waitFor();
        errors.join(LAST_WORDS_MILLIS);
        output.join(LAST_WORDS_MILLIS);
        log.say("the program exited with code " + code + (isInitialized() ? "" : " before it answered init"));
        return code;
    }

    private Thread spawn(Task task) {
        var thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException | RuntimeException | Error e) {
                giveUp("the bridge failed: " + e);
            }
        });
        thread.start();
        return thread;
    }

    private boolean isInitialized() {
        return initialized.getCount() == 0;
    }

    /** Once the node is up, an exit would count as the program's crash, so the harness is asked to end the run. */
    private void giveUp(String why) {
        if (isInitialized()) {
            log.say("cannot go on: " + why);
        } else {
            log.say(why);
            System.exit(1);
        }
    }

    private void feedProgram() throws InterruptedException {
        Map<String, Object> init =
                Map.of("type", "init", "msg_id", 1, "node_id", roster.id(self), "node_ids", roster.ids());
        Message next = Message.of(roster.client(self, 0), roster.id(self), init);
        try {
            for (long id = 0; ; id++) {
                Lines.write(program.getOutputStream(), next.numbered(id));
                initialized.await();
                next = inbox.take();
            }
        } catch (IOException e) {
            log.say("the program has closed its standard input");
        }
    }

    private void readProgram() throws IOException, InterruptedException {
        var lines = new Lines(program.getInputStream(), Lines.MAX_MESSAGE);
        for (String line = lines.next(); line != null; line = lines.next()) {
            Optional<Message> message = Message.parse(line);
            if (message.isPresent()) {
                route(message.get());
            } else if (line.length() == Lines.MAX_MESSAGE) {
                giveUp("the program printed a line over the limit of 16 MiB");
            } else if (!line.isBlank()) {
                giveUp("standard output is for messages, one JSON object a line with 'dest' and 'body', and logs belong"
                        + " on standard error. The program printed: " + line);
            }
        }
    }

    private void route(Message message) throws IOException, InterruptedException {
        String dest = message.dest();
        OptionalInt place = roster.place(dest);
        if (place.isEmpty()) {
            giveUp("the program sent " + message.type() + " to '" + dest + "', "
                    + (SERVICES.contains(dest)
                            ? "a service of Maelstrom's that Hustings does not offer"
                            : "which is neither a client nor one of " + roster.ids()));
        } else if (place.getAsInt() == self) {
            deliver(message);
        } else {
            if (!Roster.isClient(dest)) {
                witness.sent(roster.names().get(place.getAsInt()), message);
            }
            peers.send(place.getAsInt(), message.text());
        }
    }

    private void readPeers() throws IOException {
        while (true) {
            Peers.Arrival arrival = peers.receive();
            Message message = Message.parse(arrival.text()).orElseThrow();
            witness.received(roster.names().get(arrival.from()), message);
            deliver(message);
        }
    }

    /** Hands over a message for this node or for one of its clients. */
    private void deliver(Message message) {
        Socket client = clients.get(message.dest());
        if (message.dest().equals(roster.id(self))) {
            enqueue(message);
        } else if (client != null) {
            answer(client, message);
        } else if (!isInitialized() && message.type().equals("init_ok")) {
            log.say("the program answered init");
            initialized.countDown();
        } else if (!isInitialized() && message.dest().equals(roster.client(self, 0))) {
            giveUp("the program must answer init with init_ok, but printed: " + message.text());
        }
    }

    private void enqueue(Message message) {
        if (!inbox.offer(message)) {
            log.say("dropped " + message.type() + ", since the program is " + MAX_WAITING + " messages behind");
        }
    }

    private synchronized void answer(Socket client, Message message) {
        try {
            Lines.write(client.getOutputStream(), message.text());
        } catch (IOException e) {
            // It has stopped waiting.
        }
    }

    private void admitClients(ServerSocket door) throws IOException {
        for (long number = 1; ; number++) {
            Socket socket = door.accept();
            String id = roster.client(self, number);
            spawn(() -> serve(id, socket));
        }
    }

    /** A client sends whole messages, and the bridge fills in who they are from and for. */
    private void serve(String id, Socket socket) {
        clients.put(id, socket);
        try (socket) {
            socket.setTcpNoDelay(true);
            var lines = new Lines(socket.getInputStream(), Lines.MAX_MESSAGE);
            for (String line = lines.next(); line != null; line = lines.next()) {
                Message.parse(line).ifPresent(request -> enqueue(Message.of(id, roster.id(self), request.body())));
            }
        } catch (IOException e) {
            // It has stopped waiting.
        } finally {
            clients.remove(id);
        }
    }
}
