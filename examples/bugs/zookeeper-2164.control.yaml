# 3.5.8 calls back at the address in its own configuration.
use: zookeeper-2164.yaml
system:
  vars: { version: 3.5.8 }
