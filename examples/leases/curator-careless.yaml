# A contender that waits for the latch once, and ignores a lost connection. `hustings hunt` catches it.
use: curator.yaml
system: { args: [--careless] }
