# With this setting, which is meant for upgrades, it replays its log from the start.
use: zookeeper-unsynced-snapshot.yaml
system:
  vars: { settings: snapshot.trust.empty=true }
