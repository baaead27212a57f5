#!/usr/bin/env python3
"""Measures how reliably, and how soon, the scenarios in examples/bugs show their bugs.

Each result is appended to OUT/results.jsonl as it comes, and a second start goes on where the first stopped.
The servers must be installed: eval "$(.ci/install-servers)".

  bugs.py OUT scripts [BUG...]   each bug's script 10 times, and its control 5 times
  bugs.py OUT hunts [BUG...]     each BUG.hunt.yaml, which has no script, and then a shrink
  bugs.py OUT table
"""
import argparse
import json
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("out", type=Path)
parser.add_argument("task", choices=["scripts", "hunts", "table"])
parser.add_argument("bugs", nargs="*")
parser.add_argument("--hustings", default=ROOT / "hustings")
parser.add_argument("--examples", type=Path, default=ROOT / "examples/bugs")
parser.add_argument("--runs", type=int, default=10, help="of each script; its control gets half as many")
parser.add_argument("--seeds", type=int, default=1, help="hunts for each bug")
parser.add_argument("--budget", default="2m", help="of each hunt, and of each shrink")
args = parser.parse_args()
args.out.mkdir(parents=True, exist_ok=True)
RESULTS = args.out / "results.jsonl"
BUGS = args.bugs or sorted(file.stem for file in args.examples.glob("*.yaml") if "." not in file.stem)


def results():
    return [json.loads(line) for line in RESULTS.read_text().splitlines()] if RESULTS.exists() else []


def scenario(bug, kind):
    return args.examples / (f"{bug}.yaml" if kind == "script" else f"{bug}.{kind}.yaml")


def right_check(bug):
    return re.search(r"^# Invalid by: (\S+)", scenario(bug, "script").read_text(), re.M)[1]


def hustings(*words):
    began = time.monotonic()
    done = subprocess.run([args.hustings, *map(str, words)], capture_output=True, text=True)
    if done.returncode > 2:
        raise SystemExit(done.stdout + done.stderr)
    return done, round(time.monotonic() - began, 1)


def run(bug, kind, seed, folder):
    done, seconds = hustings("run", scenario(bug, kind), "--seed", seed, "--out", folder)
    checks = json.loads((folder / "result.json").read_text())["checks"]
    invalid = [check["name"] for check in checks if check["verdict"] == "invalid"]
    met = done.returncode == 0 if kind == "control" else right_check(bug) in invalid
    if met:
        shutil.rmtree(folder)
    return {"met": met, "seconds": seconds, "invalid": invalid}


def hunt(bug, kind, seed, folder):
    _, seconds = hustings("hunt", scenario(bug, kind), "--seed", seed * 1000, "--budget", args.budget, "--jobs", 1,
                          "--no-shrink", "--out", folder)
    invalid = [run["check"] for run in json.loads((folder / "result.json").read_text())["runs"] if run["verdict"] == "invalid"]
    row = {"met": right_check(bug) in invalid, "seconds": seconds, "invalid": invalid}
    if row["met"]:
        done, row["shrink_seconds"] = hustings("shrink", folder, "--budget", args.budget)
        shrunk = re.search(r"Shrunk to (\d+)", done.stdout)
        row["faults"] = int(shrunk[1]) if shrunk else None
    return row


def measure(work, keys):
    for bug, kind, seed in keys:
        if scenario(bug, kind).exists() and not any(row["key"] == [bug, kind, seed] for row in results()):
            folder = args.out / f"{bug}-{kind}-{seed}"
            shutil.rmtree(folder, ignore_errors=True)
            row = {"key": [bug, kind, seed], **work(bug, kind, seed, folder)}
            print(row, flush=True)
            with RESULTS.open("a") as file:
                file.write(json.dumps(row) + "\n")


def cell(bug, kind):
    rows = [row for row in results() if row["key"][:2] == [bug, kind]]
    if not rows:
        return "–"
    shrunk = "".join(f"; shrunk to {row['faults']} in {row['shrink_seconds']:.0f} s" for row in rows if row.get("faults"))
    return f"{sum(row['met'] for row in rows)} of {len(rows)}, {statistics.median(row['seconds'] for row in rows):.0f} s{shrunk}"


if args.task == "scripts":
    # One round of every bug at a time, so that a measurement that is cut short says something of each.
    measure(run, [(bug, kind, seed) for seed in range(1, args.runs + 1) for bug in BUGS
                  for kind in (["script", "control"] if seed % 2 else ["script"])])
elif args.task == "hunts":
    measure(hunt, [(bug, "hunt", seed) for seed in range(1, args.seeds + 1) for bug in BUGS])
else:
    print("| Bug | Check | Script invalid | Control valid | Hunt finds it |\n" + "|---" * 5 + "|")
    for bug in BUGS:
        print(f"| `{bug}` | `{right_check(bug)}` | " + " | ".join(cell(bug, kind) for kind in ("script", "control", "hunt")) + " |")
