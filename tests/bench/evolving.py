#!/usr/bin/env python3
"""Times selection and blobs against their numba peers by turns, and checks that the statistics agree.

Usage: evolving.py PATH-TO-ECOTONE
"""

import csv
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import blobs_peer
import selection_peer

ROUNDS = 5
TOLERANCE = 0.03


@dataclass(frozen=True)
class World:
    name: str
    options: str
    peer: Callable[[int, int], tuple[float, dict[str, float]]]
    size: int
    ticks: int


ORGANISMS = "selection-large --set=population=1e5 --set=food=2e5 --set=world_size=500"
WORLDS = [
    World("selection, 100,000 organisms", ORGANISMS, selection_peer.run, 100_000, 100),
    World("blobs, 1000x1000", "blobs --set=width=1000 --set=height=1000", blobs_peer.run, 1000, 100),
]


def run_ours(program: str, world: World) -> tuple[float, dict[str, str]]:
    """Counts the whole process, whereas a peer counts only its ticks."""
    command = [program, "run", *world.options.split(), f"--ticks={world.ticks}"]
    start = time.perf_counter()
    output = subprocess.check_output([*command, "--seed=1", "--threads=1", "--backend=cpu"], text=True)
    return time.perf_counter() - start, list(csv.DictReader(output.splitlines()))[-1]


def main(program: str) -> None:
    print("| Workload | ecotone | numba | Ratio | Largest difference in the statistics |")
    print("| --- | --- | --- | --- | --- |")
    for world in WORLDS:
        world.peer(100, 2)  # compiles it
        size, ticks = world.size, world.ticks
        rounds = [(run_ours(program, world), world.peer(size, ticks)) for _ in range(ROUNDS)]
        ours, theirs = (statistics.median(each[side][0] for each in rounds) for side in (0, 1))
        (_, row), (_, their_row) = rounds[0]
        gap, column = max((abs(value / float(row[key]) - 1), key) for key, value in their_row.items())
        cells = [f"{1000 * seconds / ticks:.3g} ms" for seconds in (ours, theirs)]
        cells += [f"{theirs / ours:.1f}x", f"{gap:.1%}, `{column}`"]
        print(f"| {world.name} |", " | ".join(cells), "|", flush=True)
        if gap > TOLERANCE:
            sys.exit(f"evolving.py: the peer's {column} differs from ecotone's by {gap:.1%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
