# Links 12 13 23 24, 4 leads and 5 is dead. The leader reaches only 2, which refuses pre-votes for as long as it hears
# it, so nobody is elected until check-quorum makes 4 step down. With both features a leader is demanded.
system:
  use: raft-node
  args: [--pre-vote, --check-quorum]
  features: [pre-vote, check-quorum, vote-logged-after-sync]
workload: none
script:
  - await: settled
  - name: { four: leader, one: follower, two: follower, three: follower, five: follower }
  - kill: five
  - links: [[one, two], [one, three], [two, three], [two, four]]
  - sleep: 1s
  - await: settled
