# A lease on a Redis key, timed by monotonic clocks. It needs python3 and redis-server.
system:
  start: python3 ${scenario.dir}/redis_lease.py --id ${node.name} --redis ${redis1.ip}
  ready: { log: contending }
  election-timeout: 1s                    # the lease
  log:
    leader: 'acquired the lease with token (?<term>\d+)'          # a fencing token is a term
    follower: ['lost the lease', 'following \w+ with token (?<term>\d+)']
services: { redis: redis }
nodes: 3
duration: 30s
faults: [partition, kill, pause, clock]
checks: { exclusive-leader: true }        # with terms, leaders may overlap unless this says otherwise
