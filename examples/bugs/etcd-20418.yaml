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
fail-fast: true
script:
  - repeat:
      times: 3                            # the old leader may miss its followers, and step down, too soon
      steps:
        - await: settled
        - name: { old: leader, asker: follower, other: follower }
        - write: { node: old, value: before }
        - read: asker
        # The asker's read reaches the leader. Its retry, and every answer to the leader's heartbeats, is held back.
        - cut: { from: other, to: old }
        - hold: { from: old, to: asker, from-port: 2380 }
        - at: 0s
        - read: { node: asker, wait: false }
        - at: 60ms
        - hold: { from: asker, to: old, from-port: 2380 }
        - heal: { from: old, to: asker }
        # Only the other follower gets this entry, so it must win, and the asker will say nothing that deposes the leader.
        - at: 700ms
        - cut: { from: old, to: asker, from-port: 2380 }
        - write: { node: old, key: y, value: extra, wait: false }
        - at: 800ms
        - pause: old
        - await: { event: new-leader, as: new }
        - write: { node: new, value: after }
        # The old leader takes a read, and then gets what was held.
        - resume: old
        - read: { node: old, wait: false }
        - sleep: 100ms
        - heal: { from: asker, to: old }
        - sleep: 500ms
        - heal: all
