#!/usr/bin/env python3
"""Measures what the harness itself costs, and what it leaves behind when it is killed.

  measure.py cpu [SCENARIO]     the share of a core that the harness and its sandbox take, without the nodes
  measure.py memory [MINUTES]   the live heap, threads and open files through a long run
  measure.py scale              the time to run, check and report ten times the operations
  measure.py nodes              runs of 3 to 25 nodes
  measure.py kills [COUNT]      SIGKILL to the harness or its sandbox, at random moments
"""
import argparse
import json
import os
import random
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("task", choices=["cpu", "memory", "scale", "nodes", "kills"])
parser.add_argument("argument", nargs="?")
parser.add_argument("--hustings", default=HERE.parent.parent / "hustings")
args = parser.parse_args()


def start(*words, **options):
    return subprocess.Popen([args.hustings, *map(str, words)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)


def timed(*words):
    """The exit code, the seconds taken and the output."""
    began = time.monotonic()
    process = start(*words)
    said = process.communicate()[0]
    return process.returncode, time.monotonic() - began, said


def proc(path):
    try:
        return Path("/proc", path).read_text()
    except OSError:
        return ""


def descendants(pid):
    found = [int(child) for task in Path(f"/proc/{pid}").glob("task/*") for child in proc(task / "children").split()]
    return found + [further for child in found for further in descendants(child)]


def agents(pid):
    """The sandbox's own JVM, which holds the switch and the relay."""
    return [each for each in descendants(pid) if proc(f"{each}/comm") == "java\n" and "agent.Agent" in proc(f"{each}/cmdline")]


def cpu_seconds(pid):
    fields = proc(f"{pid}/stat").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def operations(run):
    with (run / "history.jsonl").open() as lines:
        return sum('"invoke"' in line for line in lines)


def scenario(dir, text):
    (dir / "scenario.yaml").write_text(text)
    return dir / "scenario.yaml"


def cpu(dir):
    harness = start("run", args.argument or HERE.parent.parent / "examples/raft.yaml", "--duration", "70s", "--out", dir / "run")
    time.sleep(5)
    parts = {"harness": harness.pid, "sandbox": agents(harness.pid)[0]}
    before = {name: cpu_seconds(pid) for name, pid in parts.items()}
    time.sleep(60)
    shares = {name: round((cpu_seconds(pid) - before[name]) / 60, 3) for name, pid in parts.items()}
    harness.communicate()
    print(f"cores from 5 s to 65 s: {shares}; seconds before that: {before}; exit {harness.returncode}")


def memory(dir):
    minutes = float(args.argument or 30)
    harness = start("run", scenario(dir, f"system: raft-node\nduration: {minutes * 60:.0f}s\n"), "--out", dir / "run")
    began = time.monotonic()
    for step in range(1, 7):
        time.sleep(max(0, began + step * minutes * 10 - 10 - time.monotonic()))  # the last just before the run ends
        histogram = subprocess.run(["jcmd", str(harness.pid), "GC.class_histogram"], capture_output=True, text=True).stdout
        sizes = {name: int(size) for size, name in re.findall(r"^ *\d+: +\d+ +(\d+) +(\S+)", histogram, re.M)}
        row = {"minute": round(step * minutes / 6, 1), "operations": operations(dir / "run"), "heap MB": round(sum(sizes.values()) / 1e6, 1)}
        for name, pid in {"harness": harness.pid, "sandbox": agents(harness.pid)[0]}.items():
            status = proc(f"{pid}/status")
            row[name] = {"resident MB": int(re.search(r"VmRSS:\s+(\d+)", status)[1]) // 1000,
                         "threads": int(re.search(r"Threads:\s+(\d+)", status)[1]), "files": len(os.listdir(f"/proc/{pid}/fd"))}
        print(json.dumps({**row, "largest": dict(Counter(sizes).most_common(12))}), flush=True)
    print(harness.communicate()[0][-2500:], "exit", harness.returncode)


def scale(dir):
    shutil.copy(HERE / "Trivial.java", dir)
    for rate in (10, 200, 2000, 20000):
        text = (HERE / "throughput.yaml").read_text().replace("rate: 1000000", f"rate: {rate}")
        run = dir / str(rate)
        before = sum(os.times()[2:4])
        code, seconds, _ = timed("run", scenario(dir, text), "--out", run)
        print(f"rate {rate}: {operations(run)} operations, exit {code}, run {seconds:.1f} s ({sum(os.times()[2:4]) - before:.1f} s of CPU),"
              f" check {timed('check', run)[1]:.2f} s, report {timed('report', run)[1]:.2f} s", flush=True)


def nodes(dir):
    for count in (3, 5, 9, 15, 25):
        code, seconds, said = timed("run", scenario(dir, f"system: raft-node\nnodes: {count}\nduration: 10s\n"), "--out", dir / str(count))
        print(f"{count} nodes: exit {code} in {seconds:.1f} s.", said.splitlines()[-3], flush=True)


def kills(dir):
    file = scenario(dir, "system: raft-node\nnodes: 3\nduration: 60s\n")
    temporary = dir / "tmp"
    temporary.mkdir()
    environment = {**os.environ, "TMPDIR": str(temporary), "HUSTINGS_JAVA_OPTS": f"-Djava.io.tmpdir={temporary}"}
    tally = Counter()
    for seed in range(int(args.argument or 100)):
        chance, run = random.Random(seed), dir / str(seed)
        harness = start("run", file, "--seed", seed, "--out", run, env=environment)
        while not (run / "history.jsonl").exists():  # until then there is no history to read, and no node has started
            time.sleep(0.005)
        time.sleep(chance.uniform(0, 3))
        family = [harness.pid, *descendants(harness.pid)]
        sockets = {link for pid in family for link in links(f"{pid}/fd/*") if link.startswith("socket:")}
        victim = "harness" if chance.random() < 0.6 else "sandbox"
        os.kill(harness.pid if victim == "harness" else agents(harness.pid)[0], signal.SIGKILL)
        said = harness.communicate(timeout=60)[0]
        deadline = time.monotonic() + 5
        while survivors(family, run) and time.monotonic() < deadline:
            time.sleep(0.02)
        tables = proc("net/tcp") + proc("net/tcp6") + proc("net/unix")
        codes = [timed(command, run)[0] for command in ("check", "report")]
        faults = {"processes": survivors(family, run), "sockets": [each for each in sockets if f" {each[8:-1]} " in tables.replace("\n", " ")],
                  "temporary files": os.listdir(temporary), "check and report exit": [code for code in codes if code != 2],
                  "run exits": victim == "sandbox" and harness.returncode != 255 and (harness.returncode, said)}
        faults = {what: left for what, left in faults.items() if left}
        tally[victim, "faulty" if faults else "clean"] += 1
        if faults:
            print(f"seed {seed}, {victim}: {faults}", flush=True)
    print(dict(tally))


def links(pattern):
    for path in Path("/proc").glob(pattern):
        try:
            yield os.readlink(path)
        except OSError:
            pass


def survivors(family, run):
    """Those seen before the kill, and any started since, which would work in the run's folder."""
    return [pid for pid in family if proc(f"{pid}/cmdline")] + [cwd for cwd in links("[0-9]*/cwd") if Path(cwd).is_relative_to(run)]


with tempfile.TemporaryDirectory() as folder:
    globals()[args.task](Path(folder))
