#!/usr/bin/env python3
"""Times ecotone and its peers by turns, on one thread, and prints the ratios of their medians.

Usage: compare.py PATH-TO-ECOTONE
"""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
PEERS = Path(__file__).with_name("peers.py")


@dataclass(frozen=True)
class Workload:
    name: str
    peer: str
    preset: str
    settings: str
    ticks: int
    items: int  # agents or cells


NO_KILLS = "capture_radius=0 mutation_rate=0"
EVOLVED = "separation=0.45 alignment=0.35 cohesion=0.4 prey_vision=520"

WORKLOADS = [
    Workload("flock, starting genes", "flock-numba", "hunt", NO_KILLS, 5500, 1050),
    Workload("flock, evolved genes", "flock-numba", "hunt", f"{NO_KILLS} {EVOLVED}", 5500, 1050),
    Workload("flock, starting genes", "flock-mesa", "hunt", NO_KILLS, 5500, 1050),
    Workload("flock-million", "million-numba", "flock-million", "", 20, 10**6),
    Workload("automaton, 4096x4096", "automaton-numpy", "predprey-huge", "", 500, 4096**2),
    Workload("automaton, 4096x4096", "life", "predprey-huge", "", 500, 4096**2),
]


def our_rate(program: str, workload: Workload) -> float:
    """Counts the whole process: start-up, every phase of each tick, and the statistics."""
    command = [program, "run", workload.preset, f"--ticks={workload.ticks}"]
    command += ["--seed=1", "--threads=1", "--backend=cpu"]
    command += [f"--set={setting}" for setting in workload.settings.split()]
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return workload.ticks * workload.items / (time.perf_counter() - start)


def peer_rate(workload: Workload) -> float:
    line = subprocess.check_output([sys.executable, str(PEERS), workload.peer], text=True)
    return float(line.split(",")[1])


def main(program: str) -> None:
    print("| Workload | ecotone | Peer | Peer's rate | Ratio |\n| --- | --- | --- | --- | --- |")
    for workload in WORKLOADS:
        rounds = [(our_rate(program, workload), peer_rate(workload)) for _ in range(ROUNDS)]
        ours, theirs = (statistics.median(rates) for rates in zip(*rounds, strict=True))
        cells = [workload.name, f"{ours:.3g}", f"`{workload.peer}`", f"{theirs:.3g}"]
        print("|", " | ".join(cells), f"| {ours / theirs:.1f}x |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
