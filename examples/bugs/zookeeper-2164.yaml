# In ZooKeeper 3.5.7, a member whose own address is given as 0.0.0.0 may not get back in after a restart.
# Report: https://issues.apache.org/jira/browse/ZOOKEEPER-2164
# Cause: members with higher ids hang up and call back, at the address that the caller gave, which is 0.0.0.0.
# Invalid by: rejoin
system:
  use: zookeeper
  vars:
    version: 3.5.7
    settings: server.${node.index}=0.0.0.0:2888:3888
nodes: 3
workload: none
checks: { elect-within: 10s }
script:
  - await: settled
  - restart: n1
