"""A server that says what it notices of its link from a peer, its clients, its clock and its disk.

A client's write names an action by its key. Times are milliseconds on the monotonic clock, which the nodes share.
"""
import errno
import itertools
import os
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

name, peer = sys.argv[1], (sys.argv[2], 7000)
sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
sock.bind(("", 7000))


def now():
    return int(time.monotonic() * 1000)


def say(text):
    os.write(1, f"{text}\n".encode())


def ping():
    for number in itertools.count():
        sock.sendto(f"ping {number}".encode(), peer)
        time.sleep(0.01)


def listen():
    last = None
    while True:
        kind, number = sock.recv(2000).decode().split()
        if kind == "end":
            say(f"burst took {now() - int(number)}")
        elif kind == "ping":
            if last is None or int(number) != last + 1:
                say("pings began" if last is None else "pings came back")
            last = int(number)


def watch_clock():
    last = None
    while True:
        offset = time.time() - time.monotonic()
        if last is not None and abs(offset - last) > 1800:
            say(f"clock stepped {round((offset - last) / 3600)}")
        last = offset
        time.sleep(0.005)


def burst():
    """Sends 20 kB."""
    began = now()
    for kind in ["fill"] * 19 + ["end"]:
        sock.sendto(f"{kind} {began}".ljust(1000).encode(), peer)


def sync():
    with open("data", "wb", buffering=0) as file:
        file.write(bytes(4))
        began = now()
        try:
            os.fsync(file.fileno())
            say(f"sync took {now() - began}")
        except OSError as e:
            say(f"sync failed with {errno.errorcode[e.errno]}")


def show():
    with open("data", "rb") as file:
        say(f"bits set {[bin(byte).count('1') for byte in file.read()]}")


def background(work):
    threading.Thread(target=work).start()


class Handler(BaseHTTPRequestHandler):
    def do_PUT(self):
        key = self.path[1:]
        say(f"asked {key} at {now()}")
        {"burst": burst, "sync": sync, "show": show, "ping": lambda: background(ping)}.get(key, lambda: None)()
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("", 8000), Handler)
background(listen)
background(watch_clock)
server.serve_forever()
