#!/usr/bin/env python3
"""Times a run with and without tracking its ancestry, by turns, and prints the cost of a birth.

Usage: ancestry.py PATH-TO-ECOTONE
"""

import statistics
import subprocess
import sys
import time

ROUNDS = 9
SOURCES = [
    "hunt --set=settle_ticks=0 --set=hunt_ticks=1 --set=predators=0 --generations=1000",
    "blobs --set=width=256 --set=height=256 --ticks=1500",
    "selection-large --ticks=6000",
    "wolfsheep --ticks=500",
]
COMMON = ["--seed=1", "--threads=1", "--backend=cpu"]
NO_ROWS = "--every=1000000"


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def count_births(program: str, options: list[str]) -> int:
    with subprocess.Popen([program, "lineage", *options, "--all"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        return sum(b"[none]" not in line for line in process.stdout) - 1


def main(program: str) -> None:
    print("| World | Births | Run | Added | For each birth |\n| --- | --- | --- | --- | --- |")
    for source in SOURCES:
        options = [*source.split(), *COMMON]
        births = count_births(program, options)
        plain = [program, "run", *options, NO_ROWS]
        tracked = [program, "lineage", *options, NO_ROWS, "--summary"]
        rounds = [(seconds(plain), seconds(tracked)) for _ in range(ROUNDS)]
        run = statistics.median(without for without, _ in rounds)
        added = statistics.median(with_it - without for without, with_it in rounds)
        cells = [f"{births:,}", f"{run:.2f} s", f"{added:.3f} s", f"{1e6 * added / births:.2f} µs"]
        print(f"| `{options[0]}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
