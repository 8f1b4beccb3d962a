#!/usr/bin/env python3
"""Times a hunt in the style of the original study: whole-array operations over all pairs of boids.

Usage: cupy_flock.py [numpy]     Prints ticks a second, for 1,000 prey and 50 predators.
With `numpy`, the same code runs on the CPU. It leaves out kills and breeding.
"""

import importlib
import sys
import time
from typing import Any

Array = Any  # of CuPy or numpy
xp = importlib.import_module(sys.argv[1] if len(sys.argv) > 1 else "cupy")

PREY, PREDATORS, SIDE = 1000, 50, 1400
VISION, SEPARATION_RADIUS, SPEED, FORCE, TURN = 170, 60, 6, 0.2, 0.05
SECONDS = 2


def offsets(origins: Array, targets: Array) -> tuple[Array, Array]:
    """The shortest way round the torus from each origin to each target, and its squared length."""
    offset = targets[None, :, :] - origins[:, None, :]
    offset -= SIDE * xp.rint(offset / SIDE)
    return offset, (offset * offset).sum(axis=2)


def length(vectors: Array) -> Array:
    return xp.maximum(xp.sqrt((vectors * vectors).sum(axis=1, keepdims=True)), 1e-9)


def steer(velocity: Array, desired: Array) -> Array:
    change = SPEED * desired / length(desired) - velocity
    return change * xp.minimum(FORCE / length(change), 1) * (length(desired) > 1e-9)


def weighted_sum(weight: Array, offset: Array) -> Array:
    return (weight[:, :, None] * offset).sum(axis=1)


def tick(prey: Array, velocity: Array, predators: Array, heading: Array) -> None:
    offset, square = offsets(prey, prey)
    seen = ((square < VISION**2) & (square > 0)).astype(xp.float32)
    threat, threat_square = offsets(prey, predators)
    crowding = weighted_sum((square < SEPARATION_RADIUS**2) / xp.maximum(square, 0.004), offset)
    danger = weighted_sum((threat_square < VISION**2) / xp.maximum(threat_square, 1) ** 1.5, threat)
    pulls = (-crowding, seen @ velocity, weighted_sum(seen, offset), -danger)
    velocity += sum(steer(velocity, pull) for pull in pulls)
    velocity *= xp.minimum(SPEED / length(velocity), 1)
    target = -threat[threat_square.argmin(axis=0), xp.arange(PREDATORS)]
    heading += TURN * target / length(target)
    heading /= length(heading)
    prey[:] = (prey + velocity) % SIDE
    predators[:] = (predators + SPEED * heading) % SIDE


def main() -> None:
    xp.random.seed(1)
    sizes = [(PREY, SIDE), (PREY, 1), (PREDATORS, SIDE), (PREDATORS, 1)]
    state = [(scale * xp.random.rand(count, 3)).astype(xp.float32) for count, scale in sizes]
    tick(*state)  # CuPy compiles its kernels
    float(state[0].sum())  # waits for the card
    start, ticks = time.perf_counter(), 0
    while time.perf_counter() < start + SECONDS:
        tick(*state)
        ticks += 1
    float(state[0].sum())
    print(f"{ticks / (time.perf_counter() - start):.3g}")


if __name__ == "__main__":
    main()
