"""Raft's election, without its log, for two groups at once. Every node is a member of both."""

import argparse
import json
import os
import random
import socket
import time

GROUPS = ["red", "blue"]
HEARTBEAT = 0.1
TIMEOUT = (0.4, 0.8)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--id", required=True)
parser.add_argument("--members", required=True, help="host names, joined by commas")
parser.add_argument("--no-quorum", choices=GROUPS, help="a bug: in this group a candidate's own vote is enough")
args = parser.parse_args()
members = args.members.split(",")
peers = {name: (socket.gethostbyname(name), 7000) for name in members if name != args.id}
udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)


class Group:
    def __init__(self, name, founder):
        self.name, self.role, self.term, self.vote, self.votes = name, "follower", 0, None, set()
        self.quorum = 1 if name == args.no_quorum else len(members) // 2 + 1
        # Only its founder stands in a group's first term, which spreads the leaders over the nodes.
        self.deadline = 0 if founder == args.id else float("inf")
        if os.path.exists(name):
            with open(name) as file:
                self.term, self.vote = json.load(file)
            self.become("follower", self.term, self.vote)

    def become(self, role, term, vote):
        self.role, self.term, self.vote, self.votes = role, term, vote, {args.id}
        with open(self.name + ".new", "w") as file:
            json.dump([term, vote], file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(self.name + ".new", self.name)
        folder = os.open(".", os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
        print(f"group {self.name}: became {role} at term {term}")
        self.wait()

    def wait(self):
        self.deadline = time.monotonic() + random.uniform(*TIMEOUT)

    def send(self, kind, to):
        for name in to:
            udp.sendto(json.dumps([self.name, kind, args.id, self.term]).encode(), peers[name])

    def count(self):
        if self.role == "candidate" and len(self.votes) >= self.quorum:
            self.become("leader", self.term, self.vote)

    def tick(self):
        founding = self.role == "candidate" and self.term == 1
        if self.role != "leader" and not founding and time.monotonic() > self.deadline:
            self.become("candidate", self.term + 1, args.id)
            self.count()
        if self.role != "follower":
            self.send("lead" if self.role == "leader" else "ask", peers)

    def receive(self, kind, sender, term):
        if term > self.term:
            self.become("follower", term, sender if kind == "ask" else None)
        if term < self.term:
            self.send("stale", [sender])
        elif kind == "lead" and self.role == "candidate":
            self.become("follower", term, self.vote)
        elif kind == "lead":
            self.wait()
        elif kind == "ask" and self.vote in (None, sender):
            if self.vote is None:
                self.become("follower", term, sender)
            self.send("grant", [sender])
            self.wait()
        elif kind == "grant":
            self.votes.add(sender)
            self.count()


udp.bind(("0.0.0.0", 7000))
groups = {name: Group(name, members[i % len(members)]) for i, name in enumerate(GROUPS)}
while True:
    for group in groups.values():
        group.tick()
    until = time.monotonic() + HEARTBEAT * random.uniform(0.2, 1)
    while (left := until - time.monotonic()) > 0:
        udp.settimeout(left)
        try:
            name, *message = json.loads(udp.recv(1024))
            groups[name].receive(*message)
        except socket.timeout:
            pass
