package dev.hustings.systems.maelstrom;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells one node's roles and votes from its messages. Where a message could mean something else, it says nothing. */
final class Witness {
    private static final int MAX_TYPES = 32;

    /** The names that a program may use for one thing. */
    record Spellings(Set<String> plain) {
        static Spellings of(String list) {
            return new Spellings(
                    Stream.of(list.split(",", -1)).map(Spellings::plain).collect(Collectors.toSet()));
        }

        private static String plain(String name) {
            return name.toLowerCase(Locale.ROOT)
                    .replace("_", "")
                    .replace("-", "")
                    .strip();
        }

        boolean has(String name) {
            return plain.contains(plain(name));
        }

        @Nullable
        Object in(Message message) {
            for (Map.Entry<?, ?> field : message.body().entrySet()) {
                if (has(String.valueOf(field.getKey()))) {
                    return field.getValue();
                }
            }
            return null;
        }
    }

    /** The types and fields that matter. */
    record Dialect(Spellings leader, Spellings voteRequest, Spellings voteReply, Spellings term, Spellings granted) {
        static Dialect of(List<String> lists) {
            List<Spellings> all = lists.stream().map(Spellings::of).toList();
            return new Dialect(all.get(0), all.get(1), all.get(2), all.get(3), all.get(4));
        }
    }

    private enum Role {
        CANDIDATE,
        FOLLOWER,
        LEADER
    }

    private record Bid(String node, long term) {}

    private static final Spellings PRE_VOTE = Spellings.of("pre,pre_vote,is_pre_vote");

    private final Dialect dialect;
    private final Consumer<String> say;
    private final Set<String> types = new HashSet<>();
    private final Set<Long> termsLed = new HashSet<>();
    private final Set<Bid> claimsHeard = new HashSet<>();
    /** The {@code msg_id} of each request for this node's vote. */
    private final Map<Bid, Set<String>> requests = new HashMap<>();

    private boolean hasPreVotes;
    private Role role = Role.FOLLOWER;
    private long term = -1;

    Witness(Dialect dialect, Consumer<String> say) {
        this.dialect = dialect;
        this.say = say;
    }

    /** Call it before the program gets the message. */
    synchronized void received(String from, Message message) {
        Long given = term(message);
        if (given == null || isReply(message)) {
            return;
        }
        var bid = new Bid(from, given);
        if (dialect.leader().has(message.type())) {
            claimsHeard.add(bid);
        } else if (dialect.voteRequest().has(message.type()) && isPreVote(message)) {
            hasPreVotes = true;
        } else if (dialect.voteRequest().has(message.type())) {
            requests.computeIfAbsent(bid, unused -> new HashSet<>())
                    .add(String.valueOf(message.body().get("msg_id")));
        }
    }

    /** Call it before the message leaves, so that nothing can follow from a claim that is not on record. */
    synchronized void sent(String to, Message message) {
        String type = message.type();
        if (types.size() < MAX_TYPES && types.add(type)) {
            say.accept("sends " + type + " with " + message.body().keySet());
        }
        Long given = term(message);
        if (given == null || isPreVote(message)) {
            return;
        }
        var bid = new Bid(to, given);
        if (dialect.leader().has(type) && !isReply(message)) {
            if (termsLed.add(given) || given > term) {
                become(Role.LEADER, given, type);
            }
        } else if (dialect.voteRequest().has(type) && !isReply(message)) {
            if (given > term) {
                become(Role.CANDIDATE, given, type);
            }
        } else if (dialect.voteReply().has(type)) {
            if (Boolean.TRUE.equals(dialect.granted().in(message)) && answersRequest(bid, message)) {
                say.accept("voted for " + to + " in term " + given + ", by its " + type);
            }
        } else if (claimsHeard.contains(bid) && (given > term || (given == term && role == Role.CANDIDATE))) {
            become(Role.FOLLOWER, given, type);
        }
    }

    /** The answer to a pre-vote can look just like a vote, and a node may rightly grant many. */
    private boolean answersRequest(Bid bid, Message reply) {
        Set<String> ids = requests.get(bid);
        return ids != null
                && (!hasPreVotes
                        || (isReply(reply)
                                && ids.contains(String.valueOf(reply.body().get("in_reply_to")))));
    }

    private void become(Role next, long nextTerm, String type) {
        role = next;
        term = nextTerm;
        say.accept(next.name().toLowerCase(Locale.ROOT) + " in term " + nextTerm + ", by its " + type);
    }

    private @Nullable Long term(Message message) {
        String digits = String.valueOf(dialect.term().in(message));
        return digits.matches("\\d{1,18}") ? Long.valueOf(digits) : null;
    }

    private static boolean isReply(Message message) {
        return message.body().get("in_reply_to") != null;
    }

    private static boolean isPreVote(Message message) {
        return Boolean.TRUE.equals(PRE_VOTE.in(message));
    }
}
