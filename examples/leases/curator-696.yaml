# CURATOR-696, with the contender that is right. It is invalid on Curator 5.6.0, and valid on 5.7.0, which mends it.
# ZooKeeper is down for longer than a session, so each contender opens a new one. The old leader finds its old
# session's node still first in line, and leads on. Then ZooKeeper expires that session, and the next leads too.
use: curator.yaml
system: { vars: { curator: 5.6.0 } }
services: { zk: { nodes: 1 } }
nodes: 2
script:
  - await: settled
  - repeat:
      times: 3
      steps:
        - kill: zk
        - sleep: 5s
        - start: zk
        - await: new-leader
        - sleep: 7s
