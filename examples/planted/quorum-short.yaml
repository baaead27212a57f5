# Failed linearizability in 10 of 10 tries. It was first seen as:
# The read 1204 by process 6 fits no order together with the cas [1198 1202] by process 15 and the read 1203 by process 5
format: 1
system:
  use: raft-node
  args:
  - --bug
  - quorum-short
  log:
    vote: []
name: quorum-short
fail-fast: true
script:
  - repeat:
      times: 6
      steps:
        - name: {old: leader, f1: any, f2: any, f3: any, f4: any}
        - partition: [[f2, f3], [old, f4, f1]]
        - sleep: 616ms
        - await: settled
        - heal: all
        - await: settled
