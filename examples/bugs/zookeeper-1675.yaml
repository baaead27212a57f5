# In ZooKeeper, a read that follows `sync` may still be stale.
# Report: https://issues.apache.org/jira/browse/ZOOKEEPER-1675
# Cause: sync needs no quorum, so a leader that has been replaced without knowing it answers at once.
# Invalid by: linearizability
system:
  use: zookeeper
  client: { reads: after-sync }
nodes: 3
workload: none
fail-fast: true
script:
  - repeat:
      times: 3                            # the read races the old leader, which soon misses its followers
      steps:
        - await: settled
        - name: { old: leader }
        - read: { node: old, timeout: 10s }   # opens the session that the last read will use
        - write: { node: old, value: before, timeout: 10s }
        - pause: old
        - isolate: old
        - await: { event: new-leader, as: new }
        - await: settled
        - read: { node: new, timeout: 10s }
        - write: { node: new, value: after, timeout: 10s }
        - read: { node: old, wait: false }
        - sleep: 100ms
        - resume: old
        - sleep: 500ms
        - heal: all
