#!/usr/bin/env python3
"""Prints what a tick costs as a world grows, and as it gets more threads or a busy neighbour.

Usage: scaling.py PATH-TO-ECOTONE
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

ROUNDS = 5
TINY_RUNS = 10_000


@dataclass(frozen=True)
class Run:
    preset: str
    ticks: int
    settings: str = ""
    cells: int = 0  # 0 counts the mean population instead
    threads: int = 1
    neighbour: bool = False  # another process keeps a core busy
    twin: bool = False  # the same run goes on beside it, and both are waited for


def flock(count: int) -> Run:
    return Run("flock-million", 20, f"prey={count} world_size={140 * count ** (1 / 3):.0f}")


def organisms(count: int) -> Run:
    side = 50 * (count / 1000) ** 0.5
    return Run("selection", 30, f"population={count} food={2 * count} world_size={side}")


def grid(preset: str, side: int, ticks: int) -> Run:
    return Run(preset, ticks, f"width={side} height={side}", side**2)


GROWING = {
    "boids": (flock(10**5), flock(10**6)),
    "predprey": (grid("predprey", 316, 5000), grid("predprey", 1000, 5000)),
    "blobs": (grid("blobs", 316, 150), grid("blobs", 1000, 150)),
    "selection": (organisms(10**5), organisms(10**6)),
}
THREADED = {
    "`flock-million`": flock(10**6),
    "predprey, 4096x4096": grid("predprey", 4096, 400),
    "blobs, 1000x1000": grid("blobs", 1000, 150),
    "a million organisms": organisms(10**6),
    "`hunt`, no kills": Run("hunt", 8800, "capture_radius=0 mutation_rate=0"),
    "`predprey`": Run("predprey", 20000),
    "`blobs`": Run("blobs", 5000),
    "`selection`": Run("selection", 100000),
}


def execute(program: str, run: Run) -> tuple[float, float]:
    """The seconds taken, and the mean of the first statistic at every tenth of the way."""
    command = [program, "run", run.preset, f"--ticks={run.ticks}", f"--every={run.ticks // 10 or 1}"]
    command += ["--seed=1", f"--threads={run.threads}", "--backend=cpu"]
    command += [f"--set={setting}" for setting in run.settings.split()]
    neighbour = subprocess.Popen(["sh", "-c", "while :; do :; done"]) if run.neighbour else None
    try:
        start = time.perf_counter()
        twin = subprocess.Popen(command, stdout=subprocess.DEVNULL) if run.twin else None
        rows = list(csv.DictReader(subprocess.check_output(command, text=True).splitlines()))
        if twin:
            twin.wait()
        seconds = time.perf_counter() - start
    finally:
        if neighbour:
            neighbour.kill()
            neighbour.wait()
    return seconds, statistics.mean(int(row.get("prey") or row.get("population") or 0) for row in rows)


def seconds_of_ticks(program: str, run: Run) -> float:
    return execute(program, run)[0] - execute(program, replace(run, ticks=0))[0]


def nanoseconds_each(program: str, run: Run) -> float:
    seconds, population = execute(program, run)
    seconds -= execute(program, replace(run, ticks=0))[0]
    return 1e9 * seconds / run.ticks / (run.cells or population)


def milliseconds_per_tiny_run(program: str, run: Run) -> float:
    """Nearly all of this is the cost of a run's folder and files."""
    command = [program, "sweep", run.preset, f"--ticks={run.ticks}", f"--replicates={TINY_RUNS}"]
    command += [f"--set={setting}" for setting in run.settings.split()]
    with tempfile.TemporaryDirectory() as folder:
        command += ["--seed=1", "--threads=1", "--backend=cpu", f"--out={folder}/sweep"]
        start = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        return 1000 * (time.perf_counter() - start) / TINY_RUNS


def by_turns(measure: Callable[[str, Run], float], program: str, *runs: Run) -> list[float]:
    rounds = [[measure(program, run) for run in runs] for _ in range(ROUNDS)]
    return [statistics.median(values) for values in zip(*rounds, strict=True)]


def main(program: str) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print("| World | At 100 thousand | At a million | Growth |\n| --- | --- | --- | --- |")
    for name, runs in GROWING.items():
        small, large = by_turns(nanoseconds_each, program, *runs)
        print(f"| {name} | {small:.3g} ns | {large:.3g} ns | {large / small:.2f}x |", flush=True)
    print("\n| Workload | 2 threads | 16 threads | 2, and a busy neighbour | Two runs at once |")
    print("| --- | --- | --- | --- | --- |")
    for name, run in THREADED.items():
        two, many = replace(run, threads=2), replace(run, threads=16)
        ways = run, two, many, replace(two, neighbour=True), replace(run, twin=True)
        alone, *others, twins = by_turns(seconds_of_ticks, program, *ways)
        gains = [alone / other for other in (*others, twins / 2)]
        print("|", name, "|", " | ".join(f"{gain:.2f}x" for gain in gains), "|", flush=True)
    [overhead] = by_turns(milliseconds_per_tiny_run, program, grid("predprey", 8, 1))
    print(f"\nA sweep of {TINY_RUNS:,} runs of one tick takes {overhead:.2f} ms for each.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
