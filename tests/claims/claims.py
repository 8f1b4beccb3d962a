#!/usr/bin/env python3
"""Tests the published claims again through ecotone's own commands, and prints a table.

Usage: claims.py PATH-TO-ECOTONE SEED

ecotone-experiments(7) describes the method, and has the table.
"""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

from verdicts import HEADER, Row, above_zero, near, proportion

Stats = list[dict[str, float]]
BASELINE = 20  # generations before the predators arrive
STUDIES = 6

FIGURE, TREND = "PUBLISHED FIGURES", "PUBLISHED TRENDS"
VARIANT, CONTROL, CHECK = "OUR VARIANTS", "CONTROLS", "CHECKS OF THE IMPLEMENTATION"
FITTED, RULE_CHOSEN = "F", "R"
Rows = Iterator[tuple[str, Row]]  # each with its section


def read(path: Path) -> Stats:
    with path.open() as file:
        return [{k: float(v) for k, v in row.items() if v} for row in csv.DictReader(file)]


def mean(stats: Stats, column: str, first: float, last: float, by: str = "tick") -> float:
    return fmean(row[column] for row in stats if first <= row[by] <= last and column in row)


class Lab:
    def __init__(self, program: str, seed: int, folder: Path) -> None:
        self.program, self.seed, self.folder = program, seed, folder

    def ecotone(self, *arguments: str | Path) -> None:
        print("ecotone", *arguments, file=sys.stderr, flush=True)
        command = [self.program, *map(str, arguments)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder)

    def sweep(self, plan: str, replicates: int) -> list[Stats]:
        out = Path(tempfile.mkdtemp(dir=self.folder))
        options = f"--replicates={replicates} --seed={self.seed} --out={out.name} --no-plots"
        self.ecotone("sweep", *plan.split(), *options.split())
        return [read(out / f"runs/1-{k + 1}/stats.csv") for k in range(replicates)]

    def study(self, replicate: int) -> tuple[Stats, Stats]:
        """A duel needs checkpoints, which a sweep does not keep."""
        out = f"study-{replicate}"
        seed = f"--seed={self.seed + replicate * 10**9}"
        self.ecotone("run", "boids", seed, "--threads=1", "--no-plots", "--out", out)
        self.ecotone("duel", out, "--samples=2", "--replicates=5", "--threads=1")
        return read(self.folder / out / "stats.csv"), read(self.folder / out / "duel.csv")


def hunted(runs: list[Stats], column: str, first: int, last: int) -> list[float]:
    """Generations count from the predators' arrival."""
    return [mean(run, column, BASELINE + first, BASELINE + last, "generation") for run in runs]


def extreme(runs: list[Stats], column: str, pick: Callable[..., float], end: int) -> list[float]:
    """The lowest or highest mean of ten generations."""
    return list(map(pick, *(hunted(runs, column, g + 1, g + 10) for g in range(0, end, 10))))


def less(first: list[float], second: list[float]) -> list[float]:
    return [a - b for a, b in zip(first, second, strict=True)]


def boids(lab: Lab) -> Rows:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        studies = list(pool.map(lab.study, range(STUDIES)))
    runs = [stats for stats, _ in studies]

    def end(column: str) -> list[float]:
        return hunted(runs, column, 481, 500)

    crash, recovery = extreme(runs, "survival", min, 50), hunted(runs, "survival", 201, 500)
    yield FIGURE, near("survival crashes by generation 50", crash, 0.3, 1).marked(FITTED)
    yield FIGURE, near("and recovers, in 201-500", recovery, 0.475, 0.3).marked(FITTED)
    yield FIGURE, near("cohesion falls from 1", end("cohesion"), 0.35, 1)
    yield FIGURE, near("alignment falls from 1", end("alignment"), 0.5, 1)
    unhunted = hunted(runs, "nearest_neighbour", -19, 0)
    yield FIGURE, near("nearest neighbour, unhunted", unhunted, 52).marked(FITTED)
    yield FIGURE, near("and at the end", end("nearest_neighbour"), 80, 52)
    yield FIGURE, near("prey vision rises from 170", end("prey_vision"), 390, 170)
    peak = extreme(runs, "predator_vision", max, 500)
    yield FIGURE, near("predator vision peaks", peak, 800, 300)
    yield FIGURE, near("and falls back by", less(peak, end("predator_vision")), 400, 0)

    first, last = f"predators_{BASELINE + 1}", f"predators_{BASELINE + 500}"
    finals = [duel[1][last] for _, duel in studies]
    ancestors = [duel[0][last] for _, duel in studies]
    yield TREND, above_zero("prey beat their ancestors", less(finals, ancestors))
    against_first = [duel[1][first] for _, duel in studies]
    yield TREND, above_zero("and predators beat theirs", less(against_first, finals))

    runs = lab.sweep("boids --set drift=on", 8)
    yield CONTROL, near("drift: cohesion stays", end("cohesion"), 1)
    yield CONTROL, near("drift: prey vision stays", end("prey_vision"), 170)

    for ticks, cohesion, spacing in (0, 0.3, 78), (5, 0.5, 72), (10, 2, 5), (30, 2.2, 6):
        runs = lab.sweep(f"boids --set handling_ticks={ticks} --generations {BASELINE + 80}", 6)
        name = f"handling_ticks {ticks}: cohesion"
        yield CHECK, near(name, hunted(runs, "cohesion", 61, 80), cohesion, 1)
        apart = hunted(runs, "nearest_neighbour", 61, 80)
        yield CHECK, near("  nearest neighbour", apart, spacing, 52)

    selected, drifted = (
        [mean(run, "predator_vision", 101, 150, "generation") for run in lab.sweep(plan, 8)]
        for plan in ("hunt-wide", "hunt-wide --set drift=on")
    )
    yield VARIANT, near("hunt-wide: predator vision", selected, 800, 300).marked(FITTED)
    yield VARIANT, above_zero("  above its drift control by", less(selected, drifted)).marked(FITTED)


def predprey(lab: Lab) -> Rows:
    shares = (0.2, 0.3, 0.1197, 0.1057), (0.4, 0.6, 0.2887, 0.0752), (0.3, 0.2, 0.1035, 0.104)
    for prey_death, predator_death, *wanted in shares:
        settings = f"--set prey_death={prey_death} --set predator_death={predator_death}"
        runs = lab.sweep(f"predprey {settings}", 12)
        for column, share, slack in zip(("prey", "predators"), wanted, (0.04, 0.025), strict=True):
            ours = [mean(run, column, 201, 1000) / 256**2 for run in runs]
            name = f"rates {prey_death}, {predator_death}: {column}"
            yield CHECK, near(name, ours, share, slack=slack)


def blobs(lab: Lab) -> Rows:
    def breeding(runs: list[Stats]) -> list[bool]:
        """A birth in the last 1,000 ticks, since a lone blob can linger for long."""
        return [run[-1]["births"] > run[-2]["births"] for run in runs]

    strong, weak, dusk, control = (
        lab.sweep(f"{plan} --every 1000", 40)
        for plan in ("blobs", "blobs-famine", "blobs-dusk", "blobs --set heredity=off")
    )
    for claim, runs, most in (
        ("random brains breed in a strong sun", strong, True),
        ("and in a weak one", weak, False),
        ("evolved ones breed in the weak one", dusk, True),
    ):
        yield TREND, proportion(claim, breeding(runs), most).marked(FITTED)
    yield CONTROL, proportion("no heredity: they breed", breeding(control), False)
    yield CHECK, near("blobs at the end, strong sun", [run[-1]["blobs"] for run in strong], 2580)
    yield CHECK, near("blobs at the end, after dusk", [run[-1]["blobs"] for run in dusk], 385)


def selection(lab: Lab) -> Rows:
    runs = lab.sweep("selection-large", 10)

    def end(column: str) -> list[float]:
        return [mean(run, column, 32001, 40000) for run in runs]

    for column in "aggressiveness", "power", "speed", "sense":
        rise = less(end(column), [run[0][column] for run in runs])
        yield TREND, above_zero(f"{column} rises by", rise).marked(FITTED)
    for name, first, last in ("at first", 1, 4000), ("at the end", 32001, 40000):
        alone, teamed = (
            [mean(run, column, first, last) for run in runs]
            for column in ("power_alone", "power_with_teammate")
        )
        yield TREND, above_zero(f"cooperators are weaker, {name}", less(alone, teamed)).marked(FITTED)
    early = [mean(run, "sense", 1000, 1000) for run in runs]
    yield FIGURE, near("sense is at its most by tick 1000", early, 0.4)
    yield CHECK, near("population at the end", end("population"), 1800)

    runs = lab.sweep("selection-large --set heredity=off", 6)
    yield CONTROL, near("no heredity: aggressiveness", end("aggressiveness"), 7.6)
    yield CONTROL, near("no heredity: power", end("power"), 28.7)
    alive = [run[-1]["population"] > 0 for run in lab.sweep("selection", 40)]
    yield CHECK, proportion("the published size survives", alive, True)

    runs = lab.sweep("selection-peace", 6)
    lead = less(end("cooperators"), end("fighters"))
    yield VARIANT, above_zero("faster_escapes: cooperators lead by", lead).marked(RULE_CHOSEN)


def print_section(section: str, tables: dict[str, list[tuple[str, Row]]]) -> None:
    rows = {world: [row for kind, row in table if kind == section] for world, table in tables.items()}
    every = [row for listed in rows.values() for row in listed]
    held = [row for row in every if row.verdict == "holds"]
    fitted = sum(bool(row.mark) for row in held)
    marks = f", and {fitted} of those are marked" if fitted else ""
    print(f"\n{section}: {len(held)} of {len(every)} hold{marks}")
    for world, listed in rows.items():
        if listed:
            print(f"  {world}", *listed, sep="\n")


def main(program: str, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(str(Path(program).resolve()), seed, Path(folder))
        tables = {world.__name__: list(world(lab)) for world in (boids, predprey, blobs, selection)}
    print(HEADER)
    for section in FIGURE, TREND, VARIANT, CONTROL, CHECK:
        print_section(section, tables)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]))
