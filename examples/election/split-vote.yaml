# The leader dies, and two candidates get two votes each. A later term, with newly drawn timeouts, elects one node.
use: cluster.yaml
script:
  - writes: off                                   # the logs stay equal, so any node can win
  - clock: { node: n5, rate: 50 }
  - await: { event: leader, node: n5 }
  - kill: n5
  - hold: { between: [[n1, n3], [n2, n4]] }
  - clock: { node: n1, rate: 50 }                 # n1 stands, and gets n3's vote
  - await: { event: vote, node: n3 }
  - clock: { node: n1, rate: 1 }
  - clock: { node: n2, rate: 50 }                 # n2 stands in the same term, and gets n4's
  - await: { event: vote, node: n4 }
  - heal: network                                 # the held requests arrive, but everyone has voted
  - clock: { node: [n1, n2, n3, n4], rate: 50 }
  - await: { event: new-leader, as: next }
  - heal: clocks
  - expect: { stood: n1, votes: 2, winner: none }
  - expect: { stood: n2, votes: 2, winner: none }
  - expect: { leader: next }
