# etcd 3.4 or later: the program that the variable ETCD names, or else `etcd` on the PATH.
# Its timeouts are a fifth of etcd's own defaults, so that a run sees more elections.
start: >
  ${program} --name ${node.name} --data-dir ${node.dir}/data
  --listen-peer-urls http://${node.ip}:2380 --initial-advertise-peer-urls http://${node.ip}:2380
  --listen-client-urls http://${node.ip}:2379 --advertise-client-urls http://${node.ip}:2379
  --initial-cluster ${members} --heartbeat-interval 20 --election-timeout 200 --logger zap
vars:
  program: ${env.ETCD:-etcd}
install: Install etcd (Debian and Ubuntu have it as etcd-server), or set ETCD to its path.
member: ${node.name}=http://${node.ip}:2380
ready: { log: starting local member|restarting local member, port: 2379 }
election-timeout: 400ms       # etcd waits between one and two times its --election-timeout
reconnect: 2s
features: [check-quorum]      # add pre-vote where it is on: with --pre-vote=true, or from 3.5
log:
  leader: 'became leader at term (?<term>\d+)'
  follower: 'became follower at term (?<term>\d+)'
  candidate: 'became candidate at term (?<term>\d+)'
  vote: 'cast MsgVote for (?<candidate>[0-9a-f]+) .* at term (?<term>\d+)'
  id: '\b(?<id>[0-9a-f]+) became follower'
client: etcd
