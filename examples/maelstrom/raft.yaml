# A Raft node that speaks Maelstrom's protocol. Add --bug, local-reads to its args to see a stale read.
system:
  use: maelstrom
  args: [python3, '${scenario.dir}/raft.py']
  election-timeout: 600ms
nodes: 3
