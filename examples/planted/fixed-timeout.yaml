# Failed election-liveness in 2 of 2 tries. It was first seen as:
# n2, n3 and n5 were calm from 2.246 s to 12.144 s, past the deadline of 9.400 s, with no lasting leader (last seen: n2 candidate in term 70, n3 candidate in term 70, n5 candidate in term 70)
format: 1
system:
  use: raft-node
  args:
  - --bug
  - fixed-timeout
  log:
    vote: []
name: fixed-timeout
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - await: settled
        - name: {old: leader, f1: any}
        - delay: {from: all, to: all, by: 12ms}
        - pause: [old, f1]
        - await: settled
        - heal: all
        - await: settled
