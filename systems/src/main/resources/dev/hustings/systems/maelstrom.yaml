# A node written for Maelstrom's lin-kv workload. Give its command in `args`.
# A bridge runs as the node, starts the program, carries its messages, and logs what they show.
start: >-
  ${bundled.maelstrom} ${node.name} ${members} ${first-id}
  ${leader-type} ${vote-request-type} ${vote-reply-type} ${term-field} ${granted-field}
member: ${node.name}=${node.ip}
vars:
  first-id: 0                         # the program knows n1 as n0, as under Maelstrom
  # Each is a list of names. Case, _ and - do not matter.
  leader-type: append_entries
  vote-request-type: request_vote
  vote-reply-type: request_vote_res,request_vote_ok,request_vote_reply,request_vote_response,request_vote_result
  term-field: term
  granted-field: vote_granted,granted
install: Check that it is executable and that the interpreter on its first line exists. In a scenario, name it as ${scenario.dir}/FILE.
ready: { log: '^hustings: the program answered init', within: 20s }
give-up: '^hustings: cannot go on: (.*)'
election-timeout: 4s                  # that of Maelstrom's demos
reconnect: 0s                         # messages travel over UDP
faults: [partition, pause, clock, packet]   # such a node keeps nothing across a restart
workload: { timeout: 1s }             # as under Maelstrom
log:
  leader: '^hustings: leader in term (?<term>\d+)'
  follower: '^hustings: follower in term (?<term>\d+)'
  candidate: '^hustings: candidate in term (?<term>\d+)'
  vote: '^hustings: voted for (?<candidate>\S+) in term (?<term>\d+)'
  advice: >-
    Leaders and votes are read from the program's messages, which the lines 'hustings: sends' in each node's log list.
    Name them in a scenario's vars (`hustings system maelstrom` shows which), or check only the operations with `log: none`
client: maelstrom
