#!/usr/bin/env python3
"""A small Raft key-value store that speaks Maelstrom's protocol. It keeps nothing on disk."""

import argparse
import json
import queue
import random
import sys
import threading
import time

ELECTION_TIMEOUT = 0.6
HEARTBEAT = 0.06


class Node:
    def __init__(self, bug):
        self.bug = bug
        self.me, self.peers = None, []
        self.role, self.term, self.voted_for, self.leader = "follower", 0, None, None
        self.log = [{"term": 0}]
        self.committed = 0
        self.store = {}
        self.votes, self.next, self.matched = set(), {}, {}
        self.wait()

    def wait(self):
        self.due = time.monotonic() + random.uniform(ELECTION_TIMEOUT / 2, ELECTION_TIMEOUT)

    def send(self, dest, src=None, **body):
        print(json.dumps({"src": src or self.me, "dest": dest, "body": body}), flush=True)

    def is_majority(self, count):
        return 2 * count > len(self.peers) + 1

    def handle(self, src, body):
        if body.get("term", 0) > self.term:
            self.role, self.term, self.voted_for, self.leader = "follower", body["term"], None, None
        kind = body["type"]
        getattr(self, "on_request" if kind in ("read", "write", "cas") else "on_" + kind)(src, body)

    def on_init(self, src, body):
        self.me = body["node_id"]
        self.peers = [node for node in body["node_ids"] if node != self.me]
        self.send(src, type="init_ok", in_reply_to=body["msg_id"])

    def on_timer(self):
        if self.role == "leader":
            self.replicate()
            return
        self.wait()
        self.role, self.term, self.voted_for, self.leader = "candidate", self.term + 1, self.me, None
        self.votes = set()
        for peer in self.peers:
            self.send(peer, type="request_vote", term=self.term, last=[self.log[-1]["term"], len(self.log)])
        self.count_vote(self.me)

    def on_request_vote(self, src, body):
        granted = (
            body["term"] == self.term
            and self.voted_for in (None, src)
            and body["last"] >= [self.log[-1]["term"], len(self.log)]
        )
        if granted:
            self.voted_for = src
            self.wait()
        self.send(src, type="request_vote_res", term=self.term, vote_granted=granted)

    def on_request_vote_res(self, src, body):
        if self.role == "candidate" and body["term"] == self.term and body["vote_granted"]:
            self.count_vote(src)

    def count_vote(self, voter):
        self.votes.add(voter)
        if self.is_majority(len(self.votes)):
            print("leading term", self.term, file=sys.stderr)
            self.role = "leader"
            self.next = dict.fromkeys(self.peers, len(self.log))
            self.matched = dict.fromkeys(self.peers, 0)
            self.log.append({"term": self.term})
            self.replicate()

    def replicate(self):
        self.due = time.monotonic() + HEARTBEAT
        for peer in self.peers:
            self.send_entries(peer)
        self.commit_what_is_safe()

    def send_entries(self, peer):
        start = self.next[peer]
        self.next[peer] = len(self.log)
        self.send(
            peer,
            type="append_entries",
            term=self.term,
            start=start,
            previous_term=self.log[start - 1]["term"],
            entries=self.log[start:],
            committed=self.committed,
        )

    def on_append_entries(self, src, body):
        start, current = body["start"], body["term"] == self.term
        fits = current and start <= len(self.log) and self.log[start - 1]["term"] == body["previous_term"]
        if current:
            self.role, self.leader = "follower", src
            self.wait()
        matched = self.committed
        if fits:
            for index, entry in enumerate(body["entries"], start):
                if index == len(self.log) or self.log[index]["term"] != entry["term"]:
                    self.log[index:] = [entry]
            matched = start - 1 + len(body["entries"])
            self.commit(min(body["committed"], matched))
        self.send(src, type="append_entries_res", term=self.term, success=fits, matched=matched)

    def on_append_entries_res(self, src, body):
        if self.role == "leader" and body["term"] == self.term:
            self.matched[src] = max(self.matched[src], body["matched"])
            if not body["success"]:
                self.next[src] = self.matched[src] + 1
            self.commit_what_is_safe()

    def commit_what_is_safe(self):
        held = sorted([len(self.log) - 1, *self.matched.values()])
        index = held[(len(held) - 1) // 2]
        if self.log[index]["term"] == self.term:
            self.commit(index)

    def commit(self, index):
        while self.committed < index:
            self.committed += 1
            entry = self.log[self.committed]
            if "request" in entry:
                result = self.apply(entry["request"])
                if self.role == "leader":
                    self.send(entry["client"], in_reply_to=entry["request"]["msg_id"], **result)

    def apply(self, request):
        kind, key = request["type"], request["key"]
        if kind != "write" and key not in self.store:
            return {"type": "error", "code": 20}
        if kind == "read":
            return {"type": "read_ok", "value": self.store[key]}
        if kind == "cas" and self.store[key] != request["from"]:
            return {"type": "error", "code": 22}
        self.store[key] = request["value" if kind == "write" else "to"]
        return {"type": kind + "_ok"}

    def on_request(self, client, body):
        if self.role == "leader" and body["type"] == "read" and self.bug == "local-reads":
            self.send(client, in_reply_to=body["msg_id"], **self.apply(body))
        elif self.role == "leader":
            self.log.append({"term": self.term, "client": client, "request": body})
            self.replicate()
        elif self.leader:
            self.send(self.leader, src=client, **body)  # the leader answers the client itself
        else:
            self.send(client, type="error", code=11, text="no leader", in_reply_to=body["msg_id"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bug", choices=["local-reads"], help="a leader reads without asking a majority")
    node = Node(parser.parse_args().bug)
    inbox = queue.Queue()

    def read():
        for line in sys.stdin:
            inbox.put(json.loads(line))
        inbox.put(None)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            message = inbox.get(timeout=max(0, node.due - time.monotonic()) if node.me else None)
        except queue.Empty:
            node.on_timer()
            continue
        if message is None:
            return
        node.handle(message["src"], message["body"])


if __name__ == "__main__":
    main()
