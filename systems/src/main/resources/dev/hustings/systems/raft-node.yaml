# The Raft key-value server that comes with Hustings.
start: ${bundled.raft-node} --id ${node.name} --members ${members} --data ${node.dir}
member: ${node.name}=${node.ip}
ready: { log: listening on, port: 8000 }
election-timeout: 300ms
reconnect: 0s                 # its peers talk over UDP
features: [vote-logged-after-sync]
log:
  leader: 'became leader at term (?<term>\d+)'
  follower: 'became follower at term (?<term>\d+)'
  candidate: 'became candidate at term (?<term>\d+)'
  vote: 'voted for (?<candidate>\S+) at term (?<term>\d+)'
client:
  port: 8000
  read: GET /kv/${key}
  write:
    request: PUT /kv/${key}
    body: ${value}
  cas:
    request: PUT /kv/${key}?from=${from}
    body: ${value}
  refused: 503
