# Without pre-vote, which is off by default before etcd 3.5, one flaky link unseats a healthy leader again and again.
# Report: https://github.com/etcd-io/etcd/issues/9333
# Cause: a follower that is cut off keeps raising its term, and the leader steps down on seeing it when the link heals.
# Invalid by: leader-stability
system:
  use: etcd
  args: [--pre-vote=false]
nodes: 3
workload: none
checks: { leader-stability: true }
script:
  - repeat:
      times: 3
      steps:
        - await: settled
        - name: { old: leader, flaky: follower }
        - flap: { between: [old, flaky], down: 2s, up: 2s, times: 1 }
