# Failed election-safety in 10 of 10 tries. It was first seen as:
# n1 and n4 both led term 56, from 21.036 s and 21.145 s
format: 1
system:
  use: raft-node
  args:
  - --bug
  - stale-votes-counted
  log:
    vote: []
name: stale-votes-counted
fail-fast: true
script:
  - repeat:
      times: 12
      steps:
        - name: {old: leader}
        - isolate: old
        - await: {event: candidate, as: asker, within: 900ms}
        - hold: {from: rest, to: asker}
        - await: {event: candidate, node: asker, within: 600ms}
        - heal: {from: rest, to: asker}
        - heal: all
        - await: settled
