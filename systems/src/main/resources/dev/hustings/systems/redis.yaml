# One Redis server on port 6379: the program that the variable REDIS_SERVER names, or else `redis-server` on the PATH.
# Every write is synced before it is answered. Several nodes of this system know nothing of each other.
start: ${program} --protected-mode no --appendonly yes --appendfsync always
vars:
  program: ${env.REDIS_SERVER:-redis-server}
install: Install Redis (Debian, Ubuntu and conda-forge have it as redis-server), or set REDIS_SERVER to its path.
member: ${node.ip}:6379
ready: { log: Ready to accept connections, port: 6379 }
client: redis
