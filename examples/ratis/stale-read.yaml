# Ratis's LINEARIZABLE read option serves stale reads. A leader confirms its lead once for each commit index, not once
# for each read (ReadIndexHeartbeats.addAppendEntriesListener), so one that is cut off answers until it steps down.
# A slow clock only widens that window.
classpath: [target/classes, target/test-classes, target/lib/*]
system:
  use: ratis.yaml
  client: { class: example.RegisterClient, options: { read-index: true } }
nodes: 3
workload: { rate: 50 }
fail-fast: true
script:
  - repeat:
      times: 5
      steps:
        - await: write
        - await: { event: leader, as: old }
        - clock: { node: old, rate: 0.1 }
        - read: old
        - isolate: old
        - await: { event: new-leader, as: new }
        - await: { event: write, node: new }
        - read: { node: old, key: 0 }
        - heal: all
        - await: settled
