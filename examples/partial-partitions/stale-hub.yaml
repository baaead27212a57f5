# Links 12 14 15; 3 led and is cut off. Only the hub reaches a majority, and its log is too short to win.
# Correct Raft elects nobody, so nothing is demanded.
system:
  use: raft-node
  args: [--pre-vote, --check-quorum]
  features: [pre-vote, check-quorum, vote-logged-after-sync]
workload: none
script:
  - await: settled
  - name: { one: follower }
  - isolate: one
  - await: write                                  # which the hub misses
  - name: { three: leader, two: follower, four: follower, five: follower, except: [one] }
  - links: [[one, two], [one, four], [one, five]]
  - heal: { between: [one, [two, four, five]] }
  - sleep: 1s
