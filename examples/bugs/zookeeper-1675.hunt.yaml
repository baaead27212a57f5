# No script: `hunt` looks for the stale read by itself.
use: zookeeper-1675.yaml
workload: { use: register, rate: 50 }
duration: 30s
faults: [partition, pause, clock]
