nodes: 3
duration: 30s
faults: [partition, kill, pause]          # also: packet, clock, power-loss
