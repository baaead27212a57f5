# Failed election-liveness in 10 of 10 tries. It was first seen as:
# n2, n3, n4 and n5 were calm from 14.177 s to 24.584 s, past the deadline of 9.400 s, with no lasting leader (last seen: n2 candidate in term 19, n3 follower in term 19, n4 follower in term 19, n5 candidate in term 19)
format: 1
system:
  use: raft-node
  args:
  - --bug
  - no-election-retry
  log:
    vote: []
name: no-election-retry
fail-fast: true
script:
  - repeat:
      times: 6
      steps:
        - name: {old: leader, f1: any, f2: any, f3: any, f4: any}
        - partition: [[old], [f1, f2], [f3, f4]]
        - sleep: 701ms
        - heal: {from: [f1, f2, f3, f4], to: [f1, f2, f3, f4]}
        - await: settled
        - heal: all
        - await: settled
