# The same server with a bug in the group blue, whose candidates wait for no votes. It is invalid.
system: { use: two-groups.yaml, args: [--no-quorum, blue] }
nodes: 3
script:
  - await: settled
  - partition: [[n1], [n2], [n3]]
  - await: { log: 'blue: became leader' }
  - await: { log: 'blue: became leader' }
