# etcd 3.4.16 does not retry a ReadIndex request. conda-forge has it: set ETCD_3_4_16 to its path.
use: etcd-20418.yaml
system:
  vars: { program: '${env.ETCD_3_4_16:-etcd-3.4.16}' }
  install: Run `micromamba create -p DIR -c conda-forge etcd=3.4.16`, and set ETCD_3_4_16 to DIR/bin/etcd.
