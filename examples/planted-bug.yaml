# The bundled server with one of its fourteen planted bugs, for `hustings hunt` to find.
system: { use: raft-node, args: [--bug, double-vote] }
