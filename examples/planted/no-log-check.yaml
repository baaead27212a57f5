# Failed linearizability in 10 of 10 tries. It was first seen as:
# The read 1113 by process 12 is a stale read: it missed the write 1114 by process 14, which completed before it began
format: 1
system:
  use: raft-node
  args:
  - --bug
  - no-log-check
  log:
    vote: []
name: no-log-check
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - name: {old: leader, f1: any, f3: any, f4: any}
        - clock: {node: [f3, f4], rate: 0.1}
        - isolate: [old, f1]
        - pause: f1
        - await: {event: new-leader, as: next, within: 1200ms}
        - name: {v1: any, v2: any, except: [old, next, f1]}
        - power-off: [v1, v2]
        - start: [v1, v2]
        - heal: {between: [f1, [v1, v2]]}
        - resume: f1
        - await: {event: new-leader, within: 450ms}
        - heal: all
        - await: settled
