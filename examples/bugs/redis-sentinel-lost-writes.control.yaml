# No setting prevents the loss. Cutting off a replica instead shows that the check does not cry wolf.
use: redis-sentinel-lost-writes.yaml
script:
  - isolate: follower
  - sleep: 3s
