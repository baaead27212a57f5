# CURATOR-696, with the contender that is right. It is invalid on Curator 5.6.0, and valid on 5.7.0, which mends it.
# ZooKeeper is down for longer than a session, so each contender opens a new one. The old leader finds its old
# session's node still first in line, and leads on. Then ZooKeeper expires that session, and the next leads too.
use: curator.yaml
system:
  vars: { curator: 5.6.0, session: 6000 }   # long enough to reconnect before ZooKeeper expires the old session
  election-timeout: 6200ms
services: { zk: { nodes: 1 } }
nodes: 2
checks: { grace: 2s }
script:
  - await: leader
  - sleep: 1s
  - kill: zk
  - await: { log: 'State change: LOST' }
  - await: { log: 'State change: LOST' }
  - start: zk
  - await: new-leader
  - await: { event: new-leader, within: 10s }
  - sleep: 3s
