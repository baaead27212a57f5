# Redis Sentinel loses acknowledged writes, by design.
# Report: https://redis.io/docs/latest/operate/oss_and_stack/management/sentinel/#consistency-under-partitions
# Cause: a master that is cut off goes on acknowledging writes, and discards them when it returns as a replica.
# Invalid by: set
system: redis-sentinel
nodes: 3
workload: { use: set, rate: 50 }
script:
  - isolate: leader
  - await: new-leader
