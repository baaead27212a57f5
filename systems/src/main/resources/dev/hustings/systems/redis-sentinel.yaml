# Redis with Sentinel: each node runs a server and a sentinel, and the first node starts as the master.
# The program is the one that the variable REDIS_SERVER names, or else `redis-server` on the PATH.
start: [sh, -c, '"$0" sentinel.conf --sentinel & exec "$0" redis.conf', '${program}']
vars:
  program: ${env.REDIS_SERVER:-redis-server}
  settings: ''                # more lines for redis.conf
install: Install Redis (Debian, Ubuntu and conda-forge have it as redis-server), or set REDIS_SERVER to its path.
member: ${node.ip}:26379      # the sentinels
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
