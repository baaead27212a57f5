# The default read needs a majority, and so times out.
use: etcd-serializable-read.yaml
system:
  client: { serializable: false }
