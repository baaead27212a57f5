# Five processes of the bundled Raft server, under every kind of fault.
system: raft-node
nodes: 5
duration: 30s
