# Failed election-safety in 10 of 10 tries. It was first seen as:
# n1 and n5 both led term 4, from 5.066 s and 5.067 s
format: 1
system:
  use: raft-node
  args:
  - --bug
  - double-vote
  log:
    vote: []
name: double-vote
fail-fast: true
script:
  - repeat:
      times: 18
      steps:
        - await: settled
        - name: {old: leader, f1: any, f2: any, f3: any, f4: any}
        - delay: {from: all, to: all, by: 12ms}
        - sleep: 90ms
        - pause: old
        - sleep: 30ms
        - clock: {node: [f1, f2, f3, f4], jump: -10m}
        - await: settled
        - heal: all
        - await: settled
