# ZooKeeper 3.5.7 takes tens of seconds to replace a leader whose machine has gone silent.
# Report: https://issues.apache.org/jira/browse/ZOOKEEPER-3756
# Cause: votes are sent by one thread, which waits 5 s at a time to connect to the dead member.
# Invalid by: election-liveness
system:
  use: zookeeper
  vars: { version: 3.5.7 }
nodes: 3
workload: none
checks: { elect-within: 4s }
script:
  - await: settled
  - name: { old: leader }
  - cut: { from: all, to: old }           # its connections close, and new ones get no answer
  - kill: old
  - await: settled
