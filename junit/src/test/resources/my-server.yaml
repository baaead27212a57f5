system: raft-node
nodes: 3
