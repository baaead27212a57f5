package dev.hustings.node.raft;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * The state that a node has in every role (Figure 2), and the rule that guards it: nothing is said to anyone until the
 * disk holds all that came before. Whatever is to be said waits here for the next {@link #save}.
 */
final class Replica {
    final Config config;
    final List<String> peers;
    final Rules rules;
    final Clock clock;
    final Log log;
    final StateMachine machine = new StateMachine();
    Ballot ballot;
    long commitIndex;

    private final Storage storage;
    private final Output output;
    private final Queue<Runnable> unsaid = new ArrayDeque<>();
    private boolean ballotChanged;

    Replica(Config config, Parts parts, Output output) {
        this.config = config;
        this.output = output;
        peers = config.peers();
        rules = parts.rules();
        clock = parts.clock();
        storage = parts.storage();
        Storage.Saved saved = storage.load();
        ballot = saved.ballot();
        log = new Log(saved.entries());
    }

    long term() {
        return ballot.term();
    }

    int quorum() {
        return rules.quorum(config.members().size());
    }

    void enterTerm(long term) {
        ballot = new Ballot(term, null);
        ballotChanged = true;
    }

    void voteFor(String candidate) {
        long term = term();
        ballot = new Ballot(term, candidate);
        ballotChanged = true;
        unsaid.add(() -> output.voted(candidate, term));
    }

    void announce(Role role) {
        long term = term();
        unsaid.add(() -> output.became(role, term));
    }

    void send(String to, Message message) {
        unsaid.add(() -> output.send(to, message));
    }

    void answer(Consumer<Reply> client, Reply reply) {
        unsaid.add(() -> client.accept(reply));
    }

    /** The ballot goes first, so that no crash leaves an entry on disk whose term the node has not reached. */
    void save() {
        if (ballotChanged) {
            storage.writeBallot(ballot);
            storage.syncBallot();
            ballotChanged = false;
        }
        log.save(storage);
        while (!unsaid.isEmpty()) {
            unsaid.remove().run();
        }
    }
}
