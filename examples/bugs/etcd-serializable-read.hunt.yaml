# No script: `hunt` looks for the stale read by itself.
use: etcd-serializable-read.yaml
workload: register
duration: 10s
faults: [partition, kill, pause]
