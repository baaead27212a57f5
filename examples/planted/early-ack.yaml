# Failed linearizability in 8 of 8 tries. It was first seen as:
# The read 1029 by process 6 is a stale read: it missed the write 1033 by process 2, which completed before it began
format: 1
system:
  use: raft-node
  args:
  - --bug
  - early-ack
  log:
    vote: []
name: early-ack
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - name: {old: leader, f2: any, f3: any, f4: any}
        - clock: {node: [f2, f3, f4], rate: 0.1}
        - isolate: old
        - await: {event: new-leader, within: 1200ms}
        - await: {event: new-leader, within: 1200ms}
        - await: {event: read, within: 750ms}
        - await: {event: new-leader, within: 1200ms}
        - await: {event: read, within: 750ms}
        - heal: all
        - await: settled
