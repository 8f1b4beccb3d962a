#!/usr/bin/env python3
"""Compares each run of a sweep of 500 hunted generations with the figures of the boids study.

Usage: score.py SWEEP-FOLDER

A figure within the tolerance of verdicts.py is marked with *.
"""

import sys
from pathlib import Path

from claims import Stats, mean, read
from verdicts import SLACK

STUDY = {
    "crash": 0.3,
    "recovery": 0.475,
    "cohesion": 0.35,
    "alignment": 0.5,
    "spacing": 80,
    "prey sees": 390,
    "peak": 800,
    "fall": 400,
}


def figures(run: Stats) -> list[float]:
    """In the order of STUDY."""

    def over(column: str, first: int, last: int) -> float:
        return mean(run, column, first, last, "generation")

    def by_tens(column: str, end: int) -> list[float]:
        return [over(column, g + 1, g + 10) for g in range(0, end, 10)]

    peak = max(by_tens("predator_vision", 500))
    at_the_end = "cohesion", "alignment", "nearest_neighbour", "prey_vision"
    return [
        min(by_tens("survival", 50)),
        over("survival", 201, 500),
        *(over(column, 481, 500) for column in at_the_end),
        peak,
        peak - over("predator_vision", 481, 500),
    ]


def main(sweep: Path) -> None:
    print(f"{'run':>6}", *(f"{name:>9} " for name in STUDY), "matches")
    print(f"{'study':>6}", *(f"{said:9g} " for said in STUDY.values()))
    folders = sweep.glob("runs/*")
    for folder in sorted(folders, key=lambda path: [int(n) for n in path.name.split("-")]):
        run = read(folder / "stats.csv")
        if len(run) < 500:
            print(f"{folder.name:>6} stops after generation {len(run)}")
            continue
        ours = figures(run)
        close = [abs(a - b) <= SLACK * b for a, b in zip(ours, STUDY.values(), strict=True)]
        cells = (f"{a:9.3g}{'*' if ok else ' '}" for a, ok in zip(ours, close, strict=True))
        print(f"{folder.name:>6}", *cells, sum(close))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
