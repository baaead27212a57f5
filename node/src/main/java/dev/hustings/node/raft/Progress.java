package dev.hustings.node.raft;

import dev.hustings.node.raft.Message.Rejected;

/**
 * What a leader knows of one follower. While it is <em>probing</em> for the place where their logs agree, it sends one
 * batch at a time. From there on it sends ahead without waiting for answers, up to a window (thesis 10.2.2).
 */
final class Progress {
    private static final int WINDOW_ENTRIES = 512;

    long nextIndex;
    long matchIndex;
    long answeredRound;
    long heardAt;

    private boolean probing = true;
    private boolean probeSent;

    Progress(long nextIndex, long now) {
        this.nextIndex = nextIndex;
        heardAt = now;
    }

    boolean hasRoom() {
        return probing ? !probeSent : nextIndex - matchIndex <= WINDOW_ENTRIES;
    }

    void sent(int entries) {
        if (probing) {
            probeSent = true;
        } else {
            nextIndex += entries;
        }
    }

    void heard(long round, long now) {
        answeredRound = Math.max(answeredRound, round);
        heardAt = now;
    }

    void appended(long index) {
        matchIndex = Math.max(matchIndex, index);
        if (index >= nextIndex - 1) {
            nextIndex = index + 1;
            probing = false;
        }
    }

    void rejected(Rejected rejected, Log log) {
        if (probing && rejected.previousIndex() != nextIndex - 1) {
            return; // It answers something older than the current probe.
        }
        nextIndex = log.retryIndex(rejected.previousIndex(), rejected.conflict());
        // Believing less is always safe, and lets a follower whose disk was replaced catch up.
        matchIndex = Math.min(matchIndex, nextIndex - 1);
        probing = true;
        probeSent = false;
    }
}
