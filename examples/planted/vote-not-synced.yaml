# Failed election-safety in 8 of 8 tries. It was first seen as:
# n5 and n2 both led term 25, from 10.806 s and 11.928 s
format: 1
system:
  use: raft-node
  args:
  - --bug
  - vote-not-synced
  log:
    vote: []
name: vote-not-synced
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - name: {old: leader, f1: any, f3: any, f4: any}
        - clock: {node: [f3, f4], rate: 0.1}
        - isolate: [old, f1]
        - pause: f1
        - delay: {from: all, to: all, by: 30ms}
        - await: {event: new-leader, as: next, within: 1200ms}
        - isolate: next
        - name: {v1: any, v2: any, except: [old, next, f1]}
        - power-off: [v1, v2]
        - start: [v1, v2]
        - heal: {between: [f1, [v1, v2]]}
        - resume: f1
        - await: {event: new-leader, within: 450ms}
        - heal: all
        - await: settled
