# Describe your server here. `hustings probe` on this file shows what is still wrong, and `hustings run` tests it.
system:
  # Starts one node in the foreground, in its own folder ${node.dir}. No shell sees it. Each node has its own
  # address ${node.ip}, host name ${node.name} and number ${node.index}, so all can use the same ports.
  start: python3 ${scenario.dir}/server.py --id ${node.name} --data ${node.dir} --members ${members}
  member: ${node.name}=${node.ip}:7000    # one entry a node; ${members} joins them with commas
  ready: { port: 7000 }                   # or { log: listening }
  election-timeout: 1s                    # the longest that a node waits before it stands

  # Regular expressions for the lines that say what a node has become. Only `leader` is needed.
  log:
    leader: 'became leader at term (?<term>\d+)'
    # follower: 'became follower at term (?<term>\d+)'
    # candidate: 'became candidate at term (?<term>\d+)'
    # vote: 'voted for (?<candidate>\S+) at term (?<term>\d+)'
    # file: server.log                    # if it logs to a file in its folder

  # env: { LOG_LEVEL: info }
  # files: { server.conf: 'id = ${node.index}' }       # written into its folder before its first start
  # setup: ['serverctl init ${members}']               # run once, when the nodes are ready
  # features: [pre-vote, check-quorum]                 # what the checks may demand beyond plain Raft

  # With a client, reads and writes are checked too.
  # client:
  #   port: 8000
  #   read: GET /kv/${key}
  #   write: { request: 'PUT /kv/${key}', body: '${value}' }
  #   refused: 503                        # the statuses that mean "this did not happen"
