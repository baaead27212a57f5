# etcd's serializable reads may be stale, by design.
# Report: https://etcd.io/docs/v3.4/learning/api_guarantees/
# Cause: a member answers them from its own copy, without asking whether it still belongs to a majority.
# Invalid by: linearizability
system:
  use: etcd
  client: { use: etcd, serializable: true }
nodes: 3
workload: none
script:
  - await: settled
  - name: { old: leader }
  - write: { node: old, value: before, timeout: 5s }
  - isolate: old
  - await: { event: new-leader, as: new }
  - write: { node: new, value: after, timeout: 5s }
  - read: old
