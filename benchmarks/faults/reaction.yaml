# How long after a node's log line a script's fault is in force, by the node's own clock.
# The result is the last line of nodes/n1.log.
system:
  start: python3 -S ${scenario.dir}/reaction.py ${node.name} ${n2.ip} 200
  ready: { log: listening }
nodes: 2
script:
  - repeat:
      times: 200
      steps:
        - heal: network
        - await: { log: cut me off }
        - cut: { from: n1, to: n2 }
        - await: { log: was cut off }
  - await: { log: median }
