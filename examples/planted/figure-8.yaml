# Failed linearizability in 8 of 8 tries. It was first seen as:
# The read 1026 by process 6 fits no order together with the read 1022 by process 10
format: 1
system:
  use: raft-node
  args:
  - --bug
  - figure-8
  log:
    vote: []
name: figure-8
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - name: {old: leader, f2: any, f3: any, f4: any}
        - clock: {node: [f2, f3, f4], rate: 0.1}
        - isolate: old
        - delay: {from: all, to: all, by: 30ms}
        - await: {event: new-leader, as: next, within: 1200ms}
        - isolate: next
        - name: {v1: any, v2: any, v3: any, except: [old, next]}
        - writes: off
        - heal: {between: [old, [v1, v2, v3]]}
        - await: {event: new-leader, within: 1200ms}
        - await: {event: read, within: 750ms}
        - heal: {between: [next, [v1, v2, v3]]}
        - await: {event: new-leader, within: 1200ms}
        - await: {event: read, within: 750ms}
        - heal: all
        - await: settled
