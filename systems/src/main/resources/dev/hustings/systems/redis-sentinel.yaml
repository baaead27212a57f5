# Redis with Sentinel: each node runs a server and a sentinel, and the first node starts as the master.
# The program is the one that the variable REDIS_SERVER names, or else `redis-server` on the PATH.
# A sentinel asks the master for its replicas only every 10 s, so it lets them connect first.
start: [sh, -c, '(sleep 1; exec "$0" sentinel.conf --sentinel) & exec "$0" redis.conf', '${program}']
vars:
  program: ${env.REDIS_SERVER:-redis-server}
  settings: ''                # more lines for redis.conf
install: Install Redis (Debian, Ubuntu and conda-forge have it as redis-server), or set REDIS_SERVER to its path.
member: ${node.ip}:26379      # the sentinels
lists:
  folders: { each: '${node.dir}', separator: "\n" }
files:
  redis.conf: |
    include role.conf
    protected-mode no
    appendonly yes
    appendfsync always
    repl-diskless-sync-delay 0
    ${settings}
  role.conf: replicaof ${n1.ip} 6379
  sentinel.conf: |
    port 26379
    protected-mode no
    sentinel monitor main ${n1.ip} 6379 ${majority}
    sentinel down-after-milliseconds main 1200
    sentinel failover-timeout main 2000
overrides:
  n1: { files: { role.conf: '' } }
ready: { log: Ready to accept connections, port: 6379 }
setup:                        # no failover is possible until each sentinel knows the other sentinels and the replicas
  - run:
      - sh
      - -c
      - |
        echo "$0" | while read -r folder; do
          until [ "$(grep -c '^sentinel known-' "$folder/sentinel.conf")" -ge $((2 * ${nodes} - 2)) ]; do sleep 0.1; done
        done
      - ${folders}
election-timeout: 4s          # a sentinel tries again after twice its failover-timeout
reconnect: 30s                # a sentinel that was paused, or saw its clock jump, does nothing for this long
status:
  port: 6379
  send: "INFO replication\r\nQUIT\r\n"
  every: 100ms
  leader: 'role:master'
  follower: 'role:slave'
checks:
  exclusive-leader: false     # a master that is cut off goes on serving, by design
client: redis
