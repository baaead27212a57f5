# An unmodified etcd, from the PATH or the variable ETCD.
system: etcd
nodes: 3
duration: 30s
faults: [partition, kill, pause, clock]
