# Failed election-liveness in 10 of 10 tries. It was first seen as:
# n2, n3, n4 and n5 were calm from 2.039 s to 11.880 s, past the deadline of 9.400 s, with no lasting leader (last seen: n2 follower in term 2, n3 follower in term 2, n4 follower in term 2, n5 follower in term 2)
format: 1
system:
  use: raft-node
  args:
  - --bug
  - wall-clock-timers
  log:
    vote: []
name: wall-clock-timers
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - await: settled
        - name: {old: leader, f1: any, f2: any, f3: any, f4: any}
        - sleep: 90ms
        - pause: old
        - clock: {node: [f1, f2, f3, f4], jump: -10m}
        - await: settled
        - heal: all
        - await: settled
