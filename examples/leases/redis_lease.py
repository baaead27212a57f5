"""Contends for a lease on one Redis key, and prints when it gains and loses it.

The key holds "TOKEN HOLDER EXPIRY", and is only ever changed by compare-and-set. The token grows with each new
holder, for fencing. With --wall-clock the lease ends when the clock passes EXPIRY, which trusts every node to know
the time. Without it, each node measures the lease on its own monotonic clock: the holder from before it last wrote
the key, and the others from after they saw it change.
"""

import argparse
import socket
import time

LEASE = 1.0
PERIOD = LEASE / 10
SWAP = "if (redis.call('get', KEYS[1]) or '') == ARGV[1] then redis.call('set', KEYS[1], ARGV[2]) return 1 end return 0"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--id", required=True)
parser.add_argument("--redis", required=True, help="a host")
parser.add_argument("--wall-clock", action="store_true")
args = parser.parse_args()
clock = time.time if args.wall_clock else time.monotonic


def redis(*words):
    with socket.create_connection((args.redis, 6379), timeout=LEASE / 4) as connection:
        request = f"*{len(words)}\r\n" + "".join(f"${len(word)}\r\n{word}\r\n" for word in words)
        connection.sendall(request.encode())
        reply = connection.makefile(newline="\r\n")
        head = reply.readline().strip()
        if not head or head.startswith("-"):
            raise OSError(head)
        return head[1:] if head.startswith(":") else "" if head == "$-1" else reply.readline().strip()


seen, token, expiry, leading = None, 0, 0.0, False
print("contending")
while True:
    try:
        record = redis("GET", "lease")
        if record != seen:
            number, holder, stated = record.split() if record else (0, None, 0)
            if int(number) != token:
                leading = False
                print(f"following {holder} with token {number}")
            seen, token = record, int(number)
            # A renewal that was never acknowledged gives its holder no more time.
            if not leading:
                expiry = float(stated) if args.wall_clock else clock() + LEASE
        if leading or clock() > expiry:
            until = clock() + LEASE
            mine = f"{token if leading else token + 1} {args.id} {until}"
            if redis("EVAL", SWAP, "1", "lease", record, mine) == "1":
                seen, expiry = mine, until
                if not leading:
                    leading, token = True, token + 1
                    print(f"acquired the lease with token {token}")
    except OSError:
        pass
    # It lets go early, since its next look may take a while.
    if leading and clock() > expiry - LEASE / 2:
        leading = False
        print("lost the lease")
    time.sleep(PERIOD)
