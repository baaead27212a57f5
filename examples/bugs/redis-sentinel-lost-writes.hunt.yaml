# No script: `hunt` looks for the lost writes by itself.
use: redis-sentinel-lost-writes.yaml
duration: 5s
faults: [partition]
