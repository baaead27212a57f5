# The same lease, timed by the wall clock. `hustings hunt` catches it under a clock jump.
system: { use: redis-lease.yaml, args: [--wall-clock] }
services:
  redis:
    start: redis-server --bind ${node.ip} --protected-mode no --appendonly yes --appendfsync always
    ready: { log: Ready to accept connections }
nodes: 3
duration: 30s
faults: [partition, kill, pause, clock]
checks: { exclusive-leader: true }        # with terms, leaders may overlap unless this says otherwise
