# Links 12 13 14 15, and 3 leads. Only the hub can win, and only if its log is current.
# No majority is fully connected, so nothing is demanded.
system:
  use: raft-node
  args: [--pre-vote, --check-quorum]
  features: [pre-vote, check-quorum, vote-logged-after-sync]
workload: none
script:
  - await: settled
  - name: { three: leader, one: follower, two: follower, four: follower, five: follower }
  - links: [[one, two], [one, three], [one, four], [one, five]]
  - sleep: 1s
