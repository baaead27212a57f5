package dev.hustings.systems.maelstrom;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WitnessTest {
    private final List<String> lines = new ArrayList<>();
    private final Witness witness = new Witness(
            Witness.Dialect.of(List.of(
                    "append_entries,logRequest", "request_vote", "request_vote_res", "term,lTerm", "vote_granted")),
            lines::add);

    static Message message(String fields) {
        return Message.parse(("{'dest':'n0','body':{" + fields + "}}").replace('\'', '"'))
                .orElseThrow();
    }

    private List<String> observations() {
        return lines.stream()
                .filter(line -> !line.startsWith("sends "))
                .map(line -> line.replaceFirst(", by its .*", ""))
                .toList();
    }

    @Test
    void namesEachRoleOnce() {
        for (String peer : List.of("n2", "n3")) {
            witness.sent(peer, message("'type':'request_vote','term':1"));
        }
        for (String peer : List.of("n2", "n3")) {
            witness.sent(peer, message("'type':'append_entries','term':1"));
        }
        witness.sent("n3", message("'type':'request_vote','term':1"));
        witness.received("n2", message("'type':'append_entries','term':2"));
        witness.sent("n2", message("'type':'anything','term':2"));
        witness.sent("n2", message("'type':'anything','term':2"));

        assertThat(observations()).containsExactly("candidate in term 1", "leader in term 1", "follower in term 2");
    }

    @Test
    void knowsOtherSpellings() {
        witness.sent("n2", message("'type':'AppendEntries','Term':1"));
        witness.sent("n2", message("'type':'log-request','l_term':2"));

        assertThat(observations()).containsExactly("leader in term 1", "leader in term 2");
    }

    @Test
    void aLeaderThatRefusesAnOldLeaderStillLeads() {
        witness.sent("n2", message("'type':'append_entries','term':2"));
        witness.received("n3", message("'type':'append_entries','term':1"));
        witness.sent("n3", message("'type':'append_entries_res','term':2"));

        assertThat(observations()).containsExactly("leader in term 2");
    }

    @Test
    void aLateClaimCountsButDoesNotHideTheLatest() {
        for (int term : List.of(3, 2, 3, 2)) {
            witness.sent("n2", message("'type':'append_entries','term':" + term));
        }

        assertThat(observations()).containsExactly("leader in term 3", "leader in term 2", "leader in term 3");
    }

    @Test
    void aReplyOrAMessageWithoutATermIsNoClaim() {
        witness.sent("n2", message("'type':'append_entries','term':1,'in_reply_to':4"));
        witness.sent("n2", message("'type':'append_entries','epoch':1"));
        witness.sent("n2", message("'type':'append_entries','term':[1]"));
        witness.sent("n2", message("'type':'accept','term':1"));

        assertThat(lines)
                .containsExactly(
                        "sends append_entries with [type, term, in_reply_to]", "sends accept with [type, term]");
    }

    @Test
    void countsEveryGrantOfARequestInItsTerm() {
        for (String peer : List.of("n2", "n3", "n4")) {
            witness.received(peer, message("'type':'request_vote','term':1"));
            witness.sent(peer, message("'type':'request_vote_res','term':1,'vote_granted':" + !peer.equals("n4")));
        }
        witness.received("n5", message("'type':'request_vote','term':2"));
        witness.sent("n5", message("'type':'request_vote_res','term':1,'vote_granted':true"));

        assertThat(observations()).containsExactly("voted for n2 in term 1", "voted for n3 in term 1");
    }

    @Test
    void aPreVoteIsNoVote() {
        witness.sent("n2", message("'type':'request_vote','term':1,'preVote':true"));
        witness.received("n2", message("'type':'request_vote','term':1,'msg_id':7,'preVote':true"));
        witness.received("n2", message("'type':'request_vote','term':1,'msg_id':8,'preVote':false"));
        witness.sent("n2", message("'type':'request_vote_res','term':1,'vote_granted':true,'in_reply_to':7"));
        assertThat(observations()).isEmpty();

        witness.sent("n2", message("'type':'request_vote_res','term':1,'vote_granted':true,'in_reply_to':8"));
        assertThat(observations()).containsExactly("voted for n2 in term 1");
    }
}
