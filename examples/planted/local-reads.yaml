# Failed linearizability in 10 of 10 tries. It was first seen as:
# The read 1026 by process 8 fits no order together with the read 1028 by process 6
format: 1
system:
  use: raft-node
  args:
  - --bug
  - local-reads
  log:
    vote: []
name: local-reads
fail-fast: true
script:
  - repeat:
      times: 6
      steps:
        - name: {old: leader}
        - isolate: old
        - await: {event: candidate, as: asker, within: 900ms}
        - await: {event: candidate, node: asker, within: 600ms}
        - sleep: 195ms
        - heal: all
        - await: settled
