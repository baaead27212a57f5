# etcd 3.4.20 to 3.4.41 can answer a default, linearizable read with a stale value.
# Report: https://github.com/etcd-io/etcd/issues/20418
# Cause: a retried ReadIndex request keeps its id, so late acknowledgements of it confirm a later read.
# Invalid by: linearizability
system:
  use: etcd
  args: [--pre-vote=true, --heartbeat-interval=100, --election-timeout=1000]   # etcd's own timeouts
  election-timeout: 2s
  features: [pre-vote, check-quorum]
nodes: 3
workload: none
script:
  - await: settled
  - name: { old: leader, asker: follower, other: follower }
  - write: { node: old, value: before }
  - read: old
  - read: asker
  # The leader hears from neither follower, but its heartbeats for the asker's read, and for the retry, are answered.
  - cut: { from: other, to: old }
  - hold: { from: old, to: asker, from-port: 2380 }
  - at: 0s
  - read: { node: asker, wait: false }
  - at: 60ms
  - hold: { from: asker, to: old, from-port: 2380 }
  - heal: { from: old, to: asker }
  - at: 750ms
  - pause: old
  - cut: { from: asker, to: old }
  - await: { event: new-leader, as: new }
  - write: { node: new, value: after }
  # The old leader takes a read, and then gets the old answers.
  - resume: old
  - read: { node: old, wait: false }
  - sleep: 60ms
  - pause: old
  - heal: { from: asker, to: old }
  - sleep: 1500ms
  - resume: old
  - sleep: 500ms
