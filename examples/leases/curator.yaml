# Apache Curator's LeaderLatch on ZooKeeper. Maven fetches both on the first run.
system:
  main: LatchContender
  args: ${node.name} ${zk.members} ${session}
  classpath:
    - ${scenario.dir}/LatchContender.java
    - org.apache.curator:curator-recipes:${curator}
    - org.apache.zookeeper:zookeeper:3.9.6
    - org.slf4j:slf4j-simple:2.0.17
    - org.slf4j:slf4j-api:2.0.17
  vars: { curator: 5.9.0, session: 2000 }
  java-options: >
    -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData
    -Dorg.slf4j.simpleLogger.log.org.apache.zookeeper=error
  ready: { log: contending, within: 60s }
  election-timeout: 2200ms                # the session's timeout, and one of ZooKeeper's ticks
  reconnect: 4s                           # the client tries each server in turn, and sleeps up to 1 s before each
  log:
    leader: took the lead
    follower: gave up the lead
services:
  zk: { use: zookeeper, nodes: 3 }
nodes: 3
duration: 60s
faults: [partition, kill]
