# An unmodified ZooKeeper, which Maven fetches on the first run. Each read follows a write, and so is linearizable.
system: zookeeper
nodes: 3
duration: 30s
workload: { rate: 50 }
