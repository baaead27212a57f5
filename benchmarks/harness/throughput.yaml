# How many operations the harness can drive, record and check. Divide those acknowledged by the duration.
system:
  main: Trivial
  classpath: [Trivial.java]
  ready: { port: 8000 }
  client:
    port: 8000
    read: GET /${key}
    write: PUT /${key}/${value}
nodes: 1
faults: none
duration: 20s
workload: { clients: 16, rate: 1000000 }
