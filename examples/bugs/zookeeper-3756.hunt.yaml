# No script: `hunt` looks for the slow election by itself.
use: zookeeper-3756.yaml
duration: 30s
faults: [partition, kill, pause]
