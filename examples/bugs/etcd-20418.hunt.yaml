# No script: `hunt` looks for a stale read in a stock etcd with pre-vote, and is told nothing of this bug.
system:
  use: etcd
  args: [--pre-vote=true]
  features: [pre-vote, check-quorum]
nodes: 3
