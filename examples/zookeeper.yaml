# An unmodified ZooKeeper, which Maven fetches on the first run. Each read follows a write, and so is linearizable.
system:
  use: zookeeper
  vars:
    settings: snapshot.trust.empty=true   # without this, see bugs/zookeeper-unsynced-snapshot.yaml
nodes: 3
duration: 30s
workload: { rate: 50 }
