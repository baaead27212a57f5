# In ZooKeeper, a read that follows `sync` may still be stale.
# Report: https://issues.apache.org/jira/browse/ZOOKEEPER-1675
# Cause: sync needs no quorum, so a leader that has been replaced without knowing it answers at once.
# Invalid by: linearizability
system:
  use: zookeeper
  client: { reads: after-sync }
nodes: 3
workload: none
script:
  - await: settled
  - name: { old: leader }
  - write: { node: old, value: before }   # this opens the session that the read will use
  - pause: old
  - isolate: old
  - await: { event: new-leader, as: new }
  - write: { node: new, value: after }
  - read: { node: old, wait: false }
  - resume: old
  - sleep: 1s
