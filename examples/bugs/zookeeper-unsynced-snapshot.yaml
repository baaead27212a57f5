# A ZooKeeper member that loses power before any of its snapshots has reached the disk cannot start again.
# Report: none; `hunt` found it. https://github.com/apache/zookeeper/pull/333 discusses which snapshots are synced.
# Cause: it syncs its log but not its own snapshots, and refuses to load a log that has no snapshot.
# Invalid by: no-crash
system: zookeeper
nodes: 3
workload: none
script:
  - await: settled
  - power-off: leader
