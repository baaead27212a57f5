# Redis Sentinel loses acknowledged writes. This is by design:
# https://redis.io/docs/latest/operate/oss_and_stack/management/sentinel/#consistency-under-partitions
# A master that is cut off goes on acknowledging writes, and discards them when it returns as a replica.
# Invalid by: set
system: redis-sentinel
nodes: 3
workload: { use: set, rate: 50 }
script:
  - await: leader
  - await: { log: '\+sentinel sentinel' }   # the sentinels find each other through the master
  - sleep: 2s
  - isolate: leader
  - await: new-leader
