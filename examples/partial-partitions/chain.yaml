# Links 12 13, of three nodes, and 2 leads. In plain Raft the two ends unseat each other through the middle.
# With both features a leader is demanded: 1 and 2 are a connected majority.
system:
  use: raft-node
  args: [--pre-vote, --check-quorum]
  features: [pre-vote, check-quorum, vote-logged-after-sync]
workload: none
nodes: 3
script:
  - await: settled
  - sleep: 1s                                     # `leader-stability` defends only a leader that has lasted
  - name: { two: leader, one: follower, three: follower }
  - links: [[one, two], [one, three]]
  - sleep: 1s
  - await: settled
