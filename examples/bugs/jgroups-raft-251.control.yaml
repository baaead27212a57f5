# 1.0.14 compares each log with the longest so far.
use: jgroups-raft-251.yaml
system:
  vars: { version: 1.0.14.Final }
