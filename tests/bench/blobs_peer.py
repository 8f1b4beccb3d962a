"""The blobs world with its default parameters, as a capable numba user would write it.

Blobs and eggs are rows of a pool of brains, so a move copies an index and never a brain.
"""

import time

import numba
import numpy as np

compiled = numba.njit(fastmath=True, error_model="numpy")

SUN, MUTATION_RATE, GRASS_ENERGY, EGG_ENERGY, EGG_LIFE, ENERGY_CAP = 0.03, 0.01, 40, 50, 100, 255
INPUTS, OUTPUTS = 14, 7
LEFT, RIGHT, UP, DOWN, EAT, LAY, FERTILISE = range(OUTPUTS)
NOBODY, WALL = -1, -2
ONES = np.array([bin(mask).count("1") for mask in range(1 << INPUTS)], np.int8)

# The grid is flat, and has a border of walls. `free` is a stack of unused rows of the pool, whose
# length is in its first element.
CELL = np.dtype([("blob", "i4"), ("egg", "i4"), ("egg_age", "u1"), ("fertile", "?")], align=True)
CREATURE = np.dtype([("masks", "u2", (2, OUTPUTS)), ("energy", "i4"), ("name", "i8")], align=True)


@compiled
def take_row(free: np.ndarray) -> int:
    free[0] -= 1
    return int(free[free[0] + 1])


@compiled
def return_row(free: np.ndarray, row: int) -> None:
    free[0] += 1
    free[free[0]] = row


@compiled
def redraw(masks: np.ndarray, output: int, source: int) -> None:
    weight = np.random.randint(3)
    for sign in range(2):
        masks[sign, output] = masks[sign, output] & ~(1 << source) | (weight == sign) << source


@compiled
def cross(child: np.ndarray, father: np.ndarray) -> None:
    for output in range(OUTPUTS):
        his = np.random.randint(1 << INPUTS)
        for sign in range(2):
            child[sign, output] = child[sign, output] & ~his | father[sign, output] & his
    weight = np.random.geometric(MUTATION_RATE) - 1
    while weight < INPUTS * OUTPUTS:
        redraw(child, weight // INPUTS, weight % INPUTS)
        weight += np.random.geometric(MUTATION_RATE)


@compiled
def think(masks: np.ndarray, grass: np.ndarray, at: int, down: int, own: int) -> int:
    inputs = own
    for k in range(9):
        inputs |= grass[at + (k // 3 - 1) * down + k % 3 - 1] << k
    fired = 0
    for output in range(OUTPUTS):
        fired |= int(ONES[masks[0, output] & inputs] > ONES[masks[1, output] & inputs]) << output
    return fired


@compiled
def act(cells: np.ndarray, grass: np.ndarray, pool: np.ndarray, free: np.ndarray,
        down: int) -> tuple[list[int], list[tuple[int, int]], list[int]]:
    """Returns the cells that were grazed, the moves that were asked for, and the starved."""
    grazed, moves, starved = [0][:0], [(0, 0)][:0], [0][:0]
    for at in range(len(cells)):
        cell = cells[at]
        if cell.blob < 0:
            continue
        blob = pool[cell.blob]
        own = 1 << 9 + blob.energy * 4 // (ENERGY_CAP + 1) | (cell.egg >= 0) << 13
        fired = think(blob.masks, grass, at, down, own)
        step = (fired >> RIGHT & 1) - (fired >> LEFT & 1)
        step += down * ((fired >> DOWN & 1) - (fired >> UP & 1))
        if fired >> EAT & grass[at]:
            blob.energy += GRASS_ENERGY
            grazed.append(at)
        blob.energy = min(blob.energy - 1 - (step != 0) - ONES[fired >> EAT], ENERGY_CAP)
        if blob.energy <= 0:
            starved.append(at)
            continue
        if cell.egg >= 0:
            if fired >> FERTILISE & 1 and not cell.fertile and pool[cell.egg].name != blob.name:
                cross(pool[cell.egg].masks, blob.masks)
                cell.fertile = True
        elif fired >> LAY & 1 and blob.energy > EGG_ENERGY:
            blob.energy -= EGG_ENERGY
            cell.egg, cell.egg_age, cell.fertile = take_row(free), 0, False
            pool[cell.egg] = blob
        if step and cells[at + step].blob == NOBODY:
            moves.append((at, at + step))
    return grazed, moves, starved


@compiled
def tick(cells: np.ndarray, grass: np.ndarray, pool: np.ndarray, free: np.ndarray, down: int,
         number: int) -> None:
    grazed, moves, starved = act(cells, grass, pool, free, down)
    for at in starved:
        return_row(free, cells[at].blob)
        cells[at].blob = NOBODY
    for k in np.random.permutation(len(moves)):  # the first to come wins a cell
        source, target = moves[k]
        if cells[target].blob == NOBODY:
            cells[target].blob, cells[source].blob = cells[source].blob, NOBODY
    for at in range(len(cells)):
        cell = cells[at]
        if cell.egg >= 0 and cell.fertile and cell.blob == NOBODY:
            cell.blob, cell.egg = cell.egg, NOBODY
            pool[cell.blob].energy, pool[cell.blob].name = EGG_ENERGY, number * len(cells) + at
        elif cell.egg >= 0:
            cell.egg_age += 1
            if cell.egg_age >= EGG_LIFE:
                return_row(free, cell.egg)
                cell.egg = NOBODY
    for at in grazed:
        grass[at] = 0
    at = np.random.geometric(SUN) - 1
    while at < len(cells):
        grass[at] = cells[at].blob != WALL
        at += np.random.geometric(SUN)


@compiled
def populate(cells: np.ndarray, grass: np.ndarray, pool: np.ndarray, free: np.ndarray,
             down: int) -> None:
    np.random.seed(1)
    for at in range(len(cells)):
        inside = 0 < at % down < down - 1 and 0 < at // down < down - 1
        cells[at].blob, cells[at].egg = NOBODY if inside else WALL, NOBODY
        grass[at] = inside and np.random.random() < 0.5
        if inside and np.random.random() < 0.15:
            cells[at].blob = take_row(free)
            blob = pool[cells[at].blob]
            blob.energy, blob.name = 100, at
            for weight in range(INPUTS * OUTPUTS):
                redraw(blob.masks, weight // INPUTS, weight % INPUTS)


def run(side: int, ticks: int) -> tuple[float, dict[str, float]]:
    """Returns the seconds that the ticks took, and the statistics after the last."""
    down = side + 2
    cells, grass = np.zeros(down**2, CELL), np.zeros(down**2, np.uint8)
    pool = np.zeros(2 * side**2, CREATURE)
    free = np.concatenate(([len(pool)], np.arange(len(pool))[::-1])).astype(np.int32)
    populate(cells, grass, pool, free, down)
    start = time.perf_counter()
    for number in range(1, ticks + 1):
        tick(cells, grass, pool, free, down, number)
    seconds = time.perf_counter() - start
    living = cells["blob"][cells["blob"] >= 0]
    statistics = {"blobs": len(living), "eggs": (cells["egg"] >= 0).sum(), "grass": grass.sum()}
    return seconds, {**statistics, "mean_energy": pool["energy"][living].mean()}
