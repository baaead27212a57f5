"""n1 prints a line and then pings n2, which echoes. The first ping that is lost shows when the cut was in force."""
import select
import socket
import statistics
import sys
import time

name, peer, rounds = sys.argv[1], (sys.argv[2], 7000), int(sys.argv[3])
sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
sock.bind(("", 7000))
print("listening")
while name == "n2":
    sock.sendto(*sock.recvfrom(100))


def echoed(ping, patience):
    sock.sendto(ping, peer)
    while select.select([sock], [], [], patience)[0]:
        if sock.recv(100) == ping:
            return True
    return False


def await_link():
    while not echoed(str(time.monotonic()).encode(), 0.01):
        pass


def reaction():
    """Milliseconds from just before the line to the sending of the first ping that was lost."""
    began = time.monotonic()
    print("cut me off")
    while True:
        time.sleep(0.0001)
        sent = time.monotonic()
        if not echoed(str(sent).encode(), 0.1):
            return (sent - began) * 1000


# The script begins only once both nodes are ready, and must not miss the first line.
time.sleep(2)
times = []
for _ in range(rounds):
    await_link()
    time.sleep(0.02)
    times.append(reaction())
    print(f"was cut off after {times[-1]:.2f} ms")
print(f"median {statistics.median(times):.2f} ms, 9 in 10 within {statistics.quantiles(times, n=10)[-1]:.2f} ms,",
      f"worst {max(times):.2f} ms")
time.sleep(3600)
