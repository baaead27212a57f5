nodes: 3
duration: 20s
faults: [partition, kill, pause]          # also: packet, clock, power-loss
