# Failed linearizability in 10 of 10 tries. It was first seen as:
# The read 1183 by process 6 is a stale read: it missed the write 1186 by process 11, which completed before it began
format: 1
system:
  use: raft-node
  args:
  - --bug
  - clock-lease
  log:
    vote: []
name: clock-lease
fail-fast: true
script:
  - repeat:
      times: 6
      steps:
        - name: {old: leader}
        - clock: {node: old, rate: 0.1}
        - isolate: old
        - await: settled
        - await: {event: write, within: 300ms}
        - heal: all
        - await: settled
