# The same lease, timed by the wall clock. `hustings hunt` catches it under a clock jump.
use: redis-lease.yaml
system: { args: [--wall-clock] }
