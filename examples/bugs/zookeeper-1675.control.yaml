# A write needs a quorum, so a read that follows one is current.
use: zookeeper-1675.yaml
system:
  client: { reads: after-write }
