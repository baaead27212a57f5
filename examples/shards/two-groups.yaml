# Two Raft groups on the same three nodes. Each counts its own terms, so term 1 rightly has two leaders.
system:
  start: python3 ${scenario.dir}/server.py --id ${node.name} --members ${members}
  member: ${node.name}
  ready: { port: 7000 }
  election-timeout: 800ms
  reconnect: 0s
  log:
    leader: 'group (?<group>\w+): became leader at term (?<term>\d+)'
    follower: 'group (?<group>\w+): became follower at term (?<term>\d+)'
    candidate: 'group (?<group>\w+): became candidate at term (?<term>\d+)'
nodes: 3
duration: 20s
faults: [partition, kill, pause]
