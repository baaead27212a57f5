# No script: `hunt` looks for a stale read in the bundled etcd with pre-vote, under every kind of fault.
system:
  use: etcd
  args: [--pre-vote=true]
  features: [pre-vote, check-quorum]
nodes: 3
duration: 1m
