# jgroups-raft 1.0.12 can elect a leader that lacks committed entries.
# Report: https://github.com/jgroups-extras/jgroups-raft/issues/251
# Cause: the coordinator picks the last member whose log is longer than its own, not the one with the longest.
# Invalid by: linearizability
system:
  main: JGroupsRaftServer
  classpath: [JGroupsRaftServer.java, 'org.jgroups:jgroups-raft:${version}']
  vars: { version: 1.0.12.Final }
  java-options: >
    -Xmx128m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData
    -Djava.net.preferIPv4Stack=true -Djgroups.use.jdk_logger=true -Dsun.net.httpserver.nodelay=true
  args: ['${node.name}']
  member: ${node.name}
  lists: { hosts: '${node.ip}[7800]' }
  files:
    stack.xml: |
      <config xmlns="urn:org:jgroups">
        <TCP bind_addr="${node.ip}" bind_port="7800" port_range="0" diag.enabled="false"/>
        <TCPPING initial_hosts="${hosts}" port_range="0"/>
        <MERGE3 min_interval="1000" max_interval="3000"/>
        <FD_ALL3 timeout="4000" interval="800"/>
        <VERIFY_SUSPECT timeout="1000"/>
        <pbcast.NAKACK2 use_mcast_xmit="false" xmit_interval="200"/>
        <UNICAST3 xmit_interval="200"/>
        <pbcast.STABLE/>
        <raft.NO_DUPES/>
        <pbcast.GMS join_timeout="1500"/>
        <FRAG4/>
        <raft.ELECTION/>
        <raft.RAFT members="${members}" raft_id="${node.name}" log_dir="${node.dir}" resend_interval="200"/>
        <raft.REDIRECT/>
      </config>
  start-order: in-turn
  ready: { port: 8000, within: 60s }      # it listens once it has joined
  election-timeout: 5s
  status:
    port: 8000
    request: GET /status
    every: 200ms
    leader: 'leader in term (?<term>\d+)'
    follower: 'follower in term (?<term>\d+)'
    candidate: 'candidate in term (?<term>\d+)'
  client:
    port: 8000
    read: GET /kv/${key}
    write: { request: 'PUT /kv/${key}', body: '${value}' }
    refused: 503
nodes: 5
workload: none
fail-fast: true
checks: { elect-within: 20s }
script:
  # Which member counts as the last depends on their random addresses, so each round is a toss of a coin.
  - repeat:
      times: 5
      steps:
        - await: settled
        - name: { old: leader, shortest: follower, middle: follower, longest: follower }
        - writes: off                     # the probe's, so that only these writes lengthen the logs
        - kill: shortest
        - write: { node: old, value: before }
        - sleep: 1s
        - kill: middle
        # The longest log takes one more entry, and dies before it hears that the entry is committed.
        - delay: { from: old, to: longest, by: 1s }
        - write: { node: old, value: after }
        - kill: [longest, rest]
        - heal: network
        - start: shortest                 # the first to start is the coordinator
        - start: longest
        - start: middle
        - await: { event: leader, as: new }
        - read: new
        - heal: all
