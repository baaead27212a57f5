# With pre-vote, the follower asks whether it could win before it raises its term.
use: etcd-no-pre-vote.yaml
system:
  args: [--pre-vote=true]
  features: [pre-vote, check-quorum]
