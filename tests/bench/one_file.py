#!/usr/bin/env python3
"""Times the one-file examples against classics.py, on two threads, at ten times the size, and to build.

Usage: one_file.py PATH-TO-ECOTONE
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
THREAD_ROUNDS = 21  # two threads suffer more from a busy host
SCALE, LARGE_SCALE = 8, 25
CLASSICS = Path(__file__).with_name("classics.py")
EXAMPLES = sorted(Path(__file__).parents[2].glob("presets/*.c"))


@dataclass(frozen=True)
class Classic:
    name: str
    ticks: int
    agents: tuple[str, ...]  # the columns that count them


MODELS = [
    Classic("schelling", 20, ("reds", "blues")),
    Classic("wolfsheep", 100, ("sheep", "wolves")),
    Classic("birds", 100, ("birds",)),
]


def command_for(program: str, model: Classic, scale: int, threads: int, every: int) -> list[str]:
    options = [f"--set=scale={scale}", f"--ticks={model.ticks}", f"--every={every}"]
    return [program, "run", model.name, *options, f"--threads={threads}", "--seed=1", "--backend=cpu"]


def mean_agents(program: str, model: Classic, scale: int) -> float:
    lines = subprocess.check_output(command_for(program, model, scale, 2, 1), text=True).splitlines()
    rows = list(csv.DictReader(lines))[1:]
    return statistics.mean(sum(int(row[name]) for name in model.agents) for row in rows)


def measure(command: list[str]) -> tuple[float, float]:
    """The seconds and the peak bytes of the whole process."""
    timed = ["/usr/bin/time", "--format=%M", *command]
    start = time.perf_counter()
    result = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, 1024 * float(result.stderr.split()[-1])


def peer_rate(model: Classic) -> float:
    line = subprocess.check_output([sys.executable, str(CLASSICS), f"{model.name}:{SCALE}"], text=True)
    return float(line.split(",")[1])


def speed_on_two_threads(program: str, model: Classic) -> float:
    one, two = (command_for(program, model, SCALE, threads, model.ticks) for threads in (1, 2))
    return statistics.median(measure(one)[0] / measure(two)[0] for _ in range(THREAD_ROUNDS))


def print_model(program: str, model: Classic) -> None:
    agents, many = (mean_agents(program, model, scale) for scale in (SCALE, LARGE_SCALE))
    rounds = []
    for _ in range(ROUNDS):
        one, large = (
            measure(command_for(program, model, scale, 1, model.ticks))
            for scale in (SCALE, LARGE_SCALE)
        )
        rounds.append((peer_rate(model), one[0], large[0], one[1] / agents, large[1] / many))
    peer, seconds, long, size, large_size = map(statistics.median, zip(*rounds, strict=True))
    rate = agents * model.ticks / seconds
    cells = [f"`{model.name}`", f"{rate:.3g}", f"{peer:.3g}", f"{rate / peer:.1f}x"]
    growth = long / many / (seconds / agents)
    cells += [f"{speed_on_two_threads(program, model):.2f}x", f"{growth:.2f}x"]
    print("|", " | ".join(cells), f"| {size:.0f}, {large_size:.0f} |", flush=True)


def print_build(program: str, source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CACHE_HOME=folder, XDG_STATE_HOME=folder)
        first, cached = (measure([program, "list", str(source)])[0] for _ in range(2))
    print(f"| `{source.stem}` | {first:.2f} s | {1000 * cached:.0f} ms |", flush=True)


def main(program: str) -> None:
    print("| Example | ecotone | numba | Ratio | 2 threads | Growth | Bytes each, at both sizes |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for model in MODELS:
        print_model(program, model)
    print("\n| Example | First build | Cached |\n| --- | --- | --- |")
    for source in EXAMPLES:
        print_build(program, source)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
