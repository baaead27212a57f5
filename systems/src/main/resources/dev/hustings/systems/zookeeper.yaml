# Apache ZooKeeper 3.5 or later, which Maven fetches on the first run. Choose another with `vars: { version: 3.5.8 }`.
# Its tick is a tenth of the usual 2 s, so that a run sees more elections.
main: org.apache.zookeeper.server.quorum.QuorumPeerMain
args: [zoo.cfg]
java-options: >
  -Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData
  -Dzookeeper.jmx.log4j.disable=true -Dorg.slf4j.simpleLogger.showShortLogName=true
classpath:
  - org.slf4j:slf4j-simple:2.0.17
  - org.slf4j:slf4j-api:2.0.17
  - org.apache.zookeeper:zookeeper:${version}
  - io.dropwizard.metrics:metrics-core:4.1.12.1
  - org.xerial.snappy:snappy-java:1.1.10.5
vars:
  version: 3.9.6
  tick: 200                   # in milliseconds; change election-timeout with it
  settings: ''                # more lines for zoo.cfg
member: ${node.ip}:2181       # so ${members} is a client's connection string
lists:
  servers: { each: 'server.${node.index}=${node.ip}:2888:3888', separator: "\n" }
files:
  data/myid: ${node.index}
  zoo.cfg: |
    dataDir=data
    clientPort=2181
    tickTime=${tick}
    initLimit=10
    syncLimit=4
    maxSessionTimeout=60000
    maxClientCnxns=0
    preAllocSize=256
    standaloneEnabled=false
    admin.enableServer=false
    4lw.commands.whitelist=srvr,mntr
    ${servers}
    ${settings}
ready: { port: 2181, within: 60s }
election-timeout: 1s          # syncLimit ticks to miss the leader, and 200 ms to wait for a better vote
reconnect: 5s                 # its cnxTimeout
log:
  # LEADING is logged before an epoch is agreed. The epoch is the zxid's upper 32 bits.
  leader: 'Have quorum of supporters.*zxid: 0x(?<term>[0-9a-f]+)[0-9a-f]{8}\b'
  term-radix: 16
  follower: Learner received UPTODATE   # followers log old epochs, so no term is read
  candidate: ' - LOOKING$'
client:
  use: zookeeper
  reads: after-write          # linearizable; after-sync and local may be stale
