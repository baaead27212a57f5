# A MongoDB replica set, which elects nobody until it is told its members. It needs mongod, and python3 with pymongo:
#   micromamba create -n mongo -c conda-forge mongodb pymongo && micromamba activate mongo
system:
  start: >
    mongod --replSet rs --dbpath ${node.dir} --bind_ip ${node.ip} --nounixsocket
    --wiredTigerCacheSizeGB 0.25 --oplogSize 16 --setParameter diagnosticDataCollectionEnabled=false
  install: Install MongoDB; conda-forge has it as mongodb.
  member: "{'_id': ${node.index}, 'host': '${node.name}:27017'}"
  ready: { log: Waiting for connections, within: 60s }
  setup:
    - run:
        - python3
        - -c
        - |
          import pymongo
          pymongo.MongoClient('${node.name}', directConnection=True).admin.command('replSetInitiate', {
              '_id': 'rs', 'members': [${members}],
              'settings': {'electionTimeoutMillis': 1000, 'heartbeatIntervalMillis': 200, 'heartbeatTimeoutSecs': 1}})
  election-timeout: 1200ms                # it adds up to 15% to electionTimeoutMillis
  reconnect: 5s
  log:
    leader: '"id":21450,.*"term":(?<term>\d+)'                    # Election succeeded, assuming primary role
    follower: '"id":21358,.*"newState":"SECONDARY"'               # Replica set state transition
nodes: 3
duration: 60s
faults: [partition, kill, pause]
