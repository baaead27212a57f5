start: python3 ${system.dir}/awkward.py --id ${node.name} --members ${members}
member: ${node.ip}:8000
ready: { port: 8000 }
election-timeout: 100ms
log:
  leader: 'became leader at term (?<term>\d+)'
  follower: 'became follower .* at term (?<term>\d+)'
