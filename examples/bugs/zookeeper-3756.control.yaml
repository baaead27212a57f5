# 3.5.8 connects to each member in the background.
use: zookeeper-3756.yaml
system:
  vars: { version: 3.5.8 }
