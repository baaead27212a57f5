# Failed linearizability in 8 of 8 tries. It was first seen as:
# The read 1122 by process 6 is a stale read: it missed the write 1134 by process 13, unless the write 1122 by process 12 took effect twice
format: 1
system:
  use: raft-node
  args:
  - --bug
  - voter-counted-twice
  log:
    vote: []
name: voter-counted-twice
fail-fast: true
script:
  - repeat:
      times: 6
      steps:
        - name: {old: leader, f1: any, f2: any}
        - isolate: [f1, f2]
        - await: {event: write, within: 300ms}
        - await: {event: candidate, node: f1, within: 450ms}
        - sleep: 90ms
        - await: {event: new-leader, within: 1200ms}
        - await: {event: read, within: 150ms}
        - heal: all
        - await: settled
