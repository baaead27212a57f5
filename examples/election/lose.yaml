# A candidate loses to another of the same term, and follows it as soon as it hears from it.
use: cluster.yaml
script:
  - hold: { between: [[n1, n3], [n2, n4, n5]] }
  - clock: { node: n1, rate: 50 }                 # n1 stands, and only n3 hears it
  - await: { event: candidate, as: loser }
  - clock: { node: loser, rate: 1 }
  - clock: { node: n2, rate: 50 }                 # n2 stands too, and n4 and n5 hear it
  - await: leader
  - heal: network
  - await: { event: follower, node: loser }
  - expect: { stood: loser, votes: 2, winner: n2 }
  - expect: { stood: n2, votes: 3, winner: n2 }
