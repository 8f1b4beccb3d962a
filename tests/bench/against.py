#!/usr/bin/env python3
"""Times two builds of ecotone by turns, on one thread. Fails if their output differs.

Usage: against.py PATH-TO-ECOTONE PATH-TO-EARLIER-ECOTONE
"""

import statistics
import subprocess
import sys
import time

ROUNDS = 15
NO_KILLS = "hunt --set=capture_radius=0 --set=mutation_rate=0 --ticks=2200"
EVOLVED = "--set=separation=0.45 --set=alignment=0.35 --set=cohesion=0.4 --set=prey_vision=520"
ORGANISMS = "selection-large --set=population=1e5 --set=food=2e5 --set=world_size=500"
WORKLOADS = {
    "selection, 100,000 organisms": f"{ORGANISMS} --ticks=100",
    "`selection-large`": "selection-large --ticks=2000",
    "`selection`": "selection --ticks=100000",
    "blobs, 1000x1000": "blobs --set=width=1000 --set=height=1000 --ticks=100",
    "`blobs`": "blobs --ticks=3000",
    "`flock-million`": "flock-million --ticks=20",
    "flock, starting genes": NO_KILLS,
    "flock, evolved genes": f"{NO_KILLS} {EVOLVED}",
    "automaton, 4096x4096": "predprey-huge --ticks=100",
    "`predprey`": "predprey --ticks=20000",
}


def execute(program: str, options: str) -> tuple[float, bytes]:
    command = [program, "run", *options.split(), "--seed=1", "--threads=1", "--backend=cpu"]
    start = time.perf_counter()
    output = subprocess.check_output(command)
    return time.perf_counter() - start, output


def main(program: str, earlier: str) -> None:
    print("| Workload | Speed-up | Quartiles |\n| --- | --- | --- |")
    for name, options in WORKLOADS.items():
        ratios = []
        for _ in range(ROUNDS):
            (now, output), (then, expected) = execute(program, options), execute(earlier, options)
            if output != expected:
                sys.exit(f"against.py: the two builds print different statistics for {name}")
            ratios.append(then / now)
        low, middle, high = statistics.quantiles(ratios)
        print(f"| {name} | {middle:.2f}x | {low:.2f}x, {high:.2f}x |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
