# All three nodes lose power 200 times amid writes. Each time the register is read before it is written again, so
# `linearizability` sees any acknowledged write that was lost.
system: raft-node
nodes: 3
workload: { use: register, clients: 6, rate: 400 }
fail-fast: true
script:
  - repeat:
      times: 200
      steps:
        - await: { event: write, timeout: 1m }
        - power-off: all
        - writes: off
        - start: all
        - await: { event: read, timeout: 1m }
        - writes: on
