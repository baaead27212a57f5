"""A server in which n1 always leads, with a flag for each way in which a server can be hard to describe."""

import argparse
import http.server
import os
import signal
import socketserver
import sys
import threading
import time
from urllib.parse import parse_qs, urlsplit

parser = argparse.ArgumentParser()
parser.add_argument("--id", required=True)
parser.add_argument("--members", required=True)
parser.add_argument("--bind", default="0.0.0.0")
parser.add_argument("--log")
parser.add_argument("--buffer", action="store_true")
parser.add_argument("--needs-setup", action="store_true")
parser.add_argument("--redirect", action="store_true", help="followers send clients to n1, by its host name")
args = parser.parse_args()
if args.log:
    sys.stdout = open(args.log, "a", buffering=1)
if args.buffer:
    sys.stdout.reconfigure(line_buffering=False, write_through=False)
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
store = {}


def elect():
    print("election won: became leader at term 7" if args.id == "n1" else "became follower of leader n1 at term 7")


def await_setup():
    while not os.path.exists("../n1/formed"):
        time.sleep(0.01)
    elect()


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, status, body=""):
        if args.id != "n1":
            status, body = (307, "http://n1:8000") if args.redirect else (503, "")
        self.send_response(status)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        self.answer(*((200, f'{{"value": {store[self.path]}}}') if self.path in store else (404,)))

    def do_PUT(self):
        url = urlsplit(self.path)
        value = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if url.query and parse_qs(url.query)["from"] != [store.get(url.path)]:
            return self.answer(409)
        store[url.path] = value
        self.answer(200)

    def log_message(self, *_):
        pass


print("state: leader unknown")
if args.needs_setup:
    print("not yet initialized: waiting for a cluster configuration")
    threading.Thread(target=await_setup, daemon=True).start()
elif ":8000" in args.members:
    elect()
server = socketserver.TCPServer((args.bind, 8000), Handler, bind_and_activate=False)
server.allow_reuse_address = True
server.server_bind()
server.server_activate()
print("listening on 8000")
server.serve_forever()
