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
script:                                   # a member's messages leave from its port 2380
  - repeat:
      times: 2                            # on a busy machine the retry may come before the second hold
      steps:
        - await: settled
        - name: { old: leader, asker: follower, other: follower }
        - read: asker
        # The asker's read reaches the leader. The answer is late, so it retries at 500 ms, and only then acknowledges.
        - hold: { from: old, to: asker, from-port: 2380 }
        - at: 0s
        - read: { node: asker, wait: false }
        - at: 200ms
        - hold: { from: asker, to: old, from-port: 2380 }
        - at: 700ms
        - heal: { from: old, to: asker }
        - sleep: 300ms
        # The asker misses a write, so the other follower must win, and nothing that is held will depose the leader.
        - cut: { from: old, to: asker, from-port: 2380 }
        - write: { node: old, value: before }
        - cut: { between: [old, other] }
        - pause: old
        - await: { event: new-leader, as: new }
        - write: { node: new, value: after }
        # The old leader takes a read, and then gets the retry and its acknowledgement.
        - resume: old
        - read: { node: old, wait: false }
        - sleep: 200ms
        - heal: { from: asker, to: old }
        - sleep: 500ms
        - heal: all
