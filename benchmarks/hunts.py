#!/usr/bin/env python3
"""Measures how soon `hustings hunt` finds each planted bug, how well it shrinks, and whether it cries wolf.

Each result is appended to OUT/results.jsonl as it comes, and a second start goes on where the first stopped.

  hunts.py OUT find STRATEGY...   guided, guided-votes, 10s or 1s
  hunts.py OUT shrink             each bug's first find by `find guided`, and its next if that script falls short
  hunts.py OUT alarms SYSTEM...   raft-node, or etcd (set ETCD to the version wanted); every fourth seed on busy cores
  hunts.py OUT table
"""
import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

BUGS = """quorum-short double-vote vote-not-saved vote-not-synced voter-counted-twice stale-votes-counted fixed-timeout
no-election-retry wall-clock-timers no-log-check local-reads clock-lease figure-8 early-ack""".split()
STRATEGIES = {"guided": 300, "guided-votes": 300, "1s": 180, "10s": 180}  # and the seconds at which a hunt is capped

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("out", type=Path)
parser.add_argument("task", choices=["find", "shrink", "alarms", "table"])
parser.add_argument("names", nargs="*")
parser.add_argument("--hustings", default=Path(__file__).resolve().parent.parent / "hustings")
parser.add_argument("--bugs", nargs="+", default=BUGS)
parser.add_argument("--seeds", type=int, default=3)
parser.add_argument("--cap", type=int, help="seconds after which a hunt counts as a miss; less than usual can only favour a baseline")
parser.add_argument("--runs", type=int, default=100, help="for alarms")
parser.add_argument("--jobs", type=int, default=2, help="runs side by side within one hunt")
parser.add_argument("--parallel", type=int, default=1, help="measurements side by side")
args = parser.parse_args()
args.out.mkdir(parents=True, exist_ok=True)
RESULTS = args.out / "results.jsonl"


def results():
    lines = RESULTS.read_text().splitlines() if RESULTS.exists() else []
    return {tuple(row["key"]): row for row in map(json.loads, lines)}


def folder(key):
    return args.out / "-".join(map(str, key))


def hustings(*words):
    return subprocess.run([args.hustings, *map(str, words)], capture_output=True, text=True)


def measure(work, keys):
    def one(key):
        shutil.rmtree(folder(key), ignore_errors=True)
        folder(key).mkdir()
        row = {"key": key, **work(folder(key), *key[1:])}
        print(row, flush=True)
        with RESULTS.open("a") as file:
            file.write(json.dumps(row) + "\n")

    done = results()
    with ThreadPoolExecutor(args.parallel) as pool:
        list(pool.map(one, [key for key in keys if key not in done]))


def find(dir, strategy, bug, seed):
    votes = "" if strategy == "guided-votes" else ", log: { vote: [] }"
    timer = "" if strategy.startswith("guided") else f"strategy: {{ use: fixed-interval, interval: {strategy} }}\n"
    # A run of the baseline is as long as Jepsen's usual one, so that its slow timers get to fire.
    length = "duration: 60s\n" if strategy == "10s" else ""
    (dir / f"{bug}.yaml").write_text(f"system: {{ use: raft-node, args: [--bug, {bug}]{votes} }}\n{timer}{length}")
    cap, began = args.cap or STRATEGIES[strategy], time.monotonic()
    done = hustings("hunt", dir / f"{bug}.yaml", "--seed", seed * 1000, "--budget", f"{cap}s", "--jobs", args.jobs,
                    "--no-shrink", "--out", dir / "hunt")
    if done.returncode > 2:
        sys.exit(done.stdout + done.stderr)
    seconds = min(cap, time.monotonic() - began)
    checks = [run["check"] for run in json.loads((dir / "hunt/result.json").read_text())["runs"] if run["verdict"] == "invalid"]
    return {"found": bool(checks), "seconds": round(seconds if checks else cap, 1), "check": checks[0] if checks else None}


def shrink(dir, bug, seed):
    began = time.monotonic()
    said = hustings("shrink", folder(("find", "guided", bug, seed)) / "hunt", "--budget", "3m", "--out", dir).stdout
    row = {"seconds": round(time.monotonic() - began), "faults": None, "good": False}
    if faults := re.search(r"Shrunk to (\d+)", said):
        # The shrinker's own count chose the script, so the script is tried afresh.
        check = (dir / "minimal.yaml").read_text().split()[2]
        (dir / "correct.yaml").write_text((dir / "minimal.yaml").read_text().replace(f"- {bug}\n", "- none\n"))

        def attempt(n):
            done = hustings("run", dir / ("minimal.yaml" if n else "correct.yaml"), "--out", dir / str(n))
            return bool(re.search(rf"invalid +{check} ", done.stdout)) if n else done.returncode == 0

        with ThreadPoolExecutor(args.jobs) as pool:
            correct, *failed = pool.map(attempt, range(11))
        row.update(faults=int(faults[1]), passes_correct=correct, failures=sum(failed),
                   good=correct and sum(failed) >= 9 and int(faults[1]) <= 8)
    return row


def shrunk(bug):
    """Each find of the bug that has been shrunk, in the order of the seeds."""
    return [row for key, row in sorted(results().items()) if key[:2] == ("shrink", bug)]


def alarm(dir, system, seed):
    (dir / "scenario.yaml").write_text(f"system: {system}\nduration: 10s\n")
    done = hustings("run", dir / "scenario.yaml", "--seed", seed, "--out", dir / "run")
    if done.returncode == 0:
        shutil.rmtree(dir)
    return {"code": done.returncode, "said": "" if done.returncode == 0 else (done.stdout + done.stderr).splitlines()[-3:]}


@contextmanager
def busy_cores():
    # Each in a session of its own, since the scheduler may share the cores between sessions.
    spin = ["timeout", "1800", "sh", "-c", "while :; do :; done"]
    burners = [subprocess.Popen(spin, start_new_session=True) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for burner in burners:
            burner.terminate()
            burner.wait()


def table():
    rows = results()

    def times(strategy, bug):
        return [row for key, row in rows.items() if key[:3] == ("find", strategy, bug)]

    def cell(found):
        misses = sum(not row["found"] for row in found)
        return f"{statistics.median(row['seconds'] for row in found):.0f}" + (f" ({misses} of {len(found)} missed)" if misses else "") if found else "–"

    print("| Bug | " + " | ".join(STRATEGIES) + " | Shrunk in | Faults | Fails, of 10 |\n" + "|---" * 8 + "|")
    for bug in BUGS:
        small = (shrunk(bug) or [{}])[-1]
        print(f"| `{bug}` | " + " | ".join(cell(times(strategy, bug)) for strategy in STRATEGIES)
              + "".join(f" | {small.get(field, '–')}" for field in ("seconds", "faults", "failures")) + " |"
              + ("" if small.get("passes_correct", True) else " fails on the correct node")
              + (f" find {len(shrunk(bug))}" if len(shrunk(bug)) > 1 else ""))
    for strategy in STRATEGIES:
        measured = [[row["seconds"] for row in times(strategy, bug)] for bug in BUGS if times(strategy, bug)]
        if measured:
            mean = statistics.geometric_mean(map(statistics.geometric_mean, measured))
            print(f"{strategy}: geometric mean {mean:.1f} s, over {sum(map(len, measured))} hunts of {len(measured)} bugs")
    for system in sorted({key[1] for key in rows if key[0] == "alarms"}):
        codes = [row["code"] for key, row in rows.items() if key[:2] == ("alarms", system)]
        print(f"{system}: {codes.count(0)} valid, {codes.count(1)} invalid, {codes.count(2)} unknown, of {len(codes)}")


if args.task == "find":
    measure(find, [("find", name, bug, seed) for seed in range(1, args.seeds + 1) for bug in args.bugs for name in args.names])
elif args.task == "shrink":
    for seed in range(1, args.seeds + 1):
        measure(shrink, [("shrink", bug, seed) for bug in args.bugs if not any(row["good"] for row in shrunk(bug))])
elif args.task == "alarms":
    runs = [("alarms", name, seed) for seed in range(1, args.runs + 1) for name in args.names]
    measure(alarm, [key for key in runs if key[2] % 4])
    with busy_cores():
        measure(alarm, runs)
else:
    table()
