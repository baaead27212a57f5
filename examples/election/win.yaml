# A candidate wins with three votes of five: its own, and those of the two nodes that it can reach.
use: cluster.yaml
script:
  - cut: { between: [n1, [n4, n5]] }
  - clock: { node: n1, rate: 50 }                 # n1 times out first
  - await: leader
  - expect: { stood: n1, votes: 3, winner: n1 }
