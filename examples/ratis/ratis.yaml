# Build it first, from the checkout's root:
#   ./mvnw -Dquick -DskipTests -Pexamples -pl examples/ratis -am package
classpath: [target/classes, target/test-classes, target/lib/*]
system:
  main: example.RegisterServer
  args: ${node.name} ${node.dir} ${members}
  member: ${node.name}=${node.ip}:6000
  ready: { port: 6000, within: 60s }
  election-timeout: 1s
  reconnect: 2s
  log:
    leader: 'changes role from\s+\w+ to LEADER at term (?<term>\d+)'
    follower: 'changes role from\s+\w+ to FOLLOWER at term (?<term>\d+)'
  client: { class: example.RegisterClient }
nodes: 3
duration: 60s
faults: [partition, kill, pause, clock]
workload: { rate: 50 }
