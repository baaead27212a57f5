# The five nodes that the three elections share. Their timeouts are so long that none stands until a script speeds up
# its clock, so the script decides who does, however busy the machine is.
system:
  use: raft-node
  args: [--election-timeout, 50000-75000, --heartbeat, 250]
  election-timeout: 75s
workload: none
script:
  - clock: { node: n1, rate: 50 }
  - await: leader
