# Links 12 13 23 24 35, and 3 leads. Node 4 cannot hear the leader, and without pre-vote it unseats it through 2.
# With both features a leader is demanded: 1, 2 and 3 are a connected majority.
system:
  use: raft-node
  args: [--pre-vote, --check-quorum]
  features: [pre-vote, check-quorum, vote-logged-after-sync]
workload: none
script:
  - await: settled
  - sleep: 1s                                     # `leader-stability` defends only a leader that has lasted
  - name: { three: leader, one: follower, two: follower, four: follower, five: follower }
  - links: [[one, two], [one, three], [two, three], [two, four], [three, five]]
  - sleep: 1s
  - await: settled
