#!/usr/bin/env python3
"""Prints what a tick costs for each cell or organism, on one thread, as the world grows.

Usage: scaling.py PATH-TO-ECOTONE
"""

import csv
import statistics
import subprocess
import sys
import time

ROUNDS = 3


def timed_run(program: str, preset: str, settings: str, ticks: int) -> tuple[float, list[int]]:
    """The seconds taken, and the first column of statistics at every tenth of the way."""
    command = [program, "run", preset, f"--ticks={ticks}", f"--every={max(ticks // 10, 1)}"]
    command += ["--seed=1", "--threads=1", "--backend=cpu"]
    command += [f"--set={setting}" for setting in settings.split()]
    start = time.perf_counter()
    rows = list(csv.reader(subprocess.check_output(command, text=True).splitlines()))
    return time.perf_counter() - start, [int(row[1]) for row in rows[1:]]


def nanoseconds(program: str, preset: str, settings: str, ticks: int, cells: int = 0) -> float:
    """Start-up is timed apart and taken off. Without `cells`, the mean population is counted."""
    costs = []
    for _ in range(ROUNDS):
        seconds, counts = timed_run(program, preset, settings, ticks)
        seconds -= timed_run(program, preset, settings, 0)[0]
        costs.append(1e9 * seconds / ticks / (cells or statistics.mean(counts)))
    return statistics.median(costs)


def main(program: str) -> None:
    for side, ticks in (316, 200), (1000, 200), (4096, 20):
        cost = nanoseconds(program, "blobs", f"width={side} height={side}", ticks, side**2)
        print(f"blobs, {side}x{side}, {ticks} ticks: {cost:.1f} ns a cell", flush=True)
    for count in 10**5, 10**6:
        settings = f"population={count} food={2 * count} world_size={50 * (count / 1000) ** 0.5}"
        cost = nanoseconds(program, "selection", settings, 30)
        print(f"selection, from {count} organisms, 30 ticks: {cost:.0f} ns each", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
