"""A server that only says what it sees: which peers it hears over UDP, its clock, and what its disk kept.

A phase begins when its name is written to a file. Pings carry the phase, so one from an earlier phase never counts.
"""
import os
import select
import socket
import sys
import time

name, members, phase_file = sys.argv[1:]
peers = {n: ip for n, ip in (m.split("=") for m in members.split(",")) if n != name}


def append(path, sync):
    """Adds a mark to a file, and returns how many it has."""
    with open(path, "a") as f:
        f.write("x")
        f.flush()
        if sync:
            os.fsync(f.fileno())
    return os.path.getsize(path)


def skew_minutes():
    """The kernel stamps files with the true time."""
    os.utime("synced")
    return round((time.time() - os.stat("synced").st_mtime) / 60)


synced, unsynced = append("synced", True), append("unsynced", False)
sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
sock.bind(("", 7000))
print("listening")
phase, rounds, heard, odd, due = "", 0, {}, set(), 0
while True:
    now = open(phase_file).read().strip() if os.path.exists(phase_file) else ""
    if now and now != phase:
        phase, rounds, heard, odd = now, 0, {}, set()
    if phase and time.monotonic() >= due:
        due = time.monotonic() + 0.005
        rounds += 1
        for ip in peers.values():
            sock.sendto(f"{phase} {name} {rounds}".encode(), (ip, 7000))
        if rounds % 5 == 0:
            print(f"{phase}: hears [{' '.join(sorted(heard))}] odd [{' '.join(sorted(odd))}]",
                  f"skew {skew_minutes()} synced {synced} unsynced {unsynced}.")
    while select.select([sock], [], [], 0.002)[0]:
        theirs, peer, number = sock.recv(100).decode().split()
        if theirs != phase:
            break
        last = heard.get(peer)
        if last is not None and int(number) != last + 1:
            odd.add(peer + {0: ":twice"}.get(int(number) - last, ":gap" if int(number) > last else ":late"))
        heard[peer] = int(number)
        if time.monotonic() >= due:
            break
