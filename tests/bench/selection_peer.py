"""The selection world with its default parameters, as a capable numba user would write it.

Organisms and food have cell lists. The organisms are put in the order of theirs in each tick.
"""

import time

import numba
import numpy as np

compiled = numba.njit(fastmath=True, error_model="numpy")
inlined = numba.njit(fastmath=True, error_model="numpy", inline="always")

AGGRESSIVENESS, STRENGTH, LEADERSHIP, RADIUS, SPEED, SENSE = range(6)
LOW, HIGH = np.array([1, 1, 1, 0.02, 0.01, 0]), np.array([15, 15, 15, 0.07, 0.42, 0.4])
FOOD_ENERGY, SPLIT_ENERGY, REGROW_TICKS, COOLDOWN_TICKS = 2e6, 4e6, 1000, 25
TEAM_RADIUS, FOLLOW_DISTANCE, REACH, STRIDE = 0.5, 0.25, 0.1, 0.08
CELL = 1.5  # the side of a cell of the lists

FLOATS = [(name, "f4") for name in ("x", "y", "dx", "dy", "power", "spirit")]
ORGANISM = np.dtype([*FLOATS, ("gene", "f4", 6), ("energy", "i4"), ("consumption", "i4"),
                     ("team", "i4"), ("cooldown", "i2"), ("fights", "?")], align=True)
FOOD = np.dtype([("x", "f4"), ("y", "f4"), ("wait", "i4")])


@compiled
def sort_by_cell(items: np.ndarray, active: np.ndarray, across: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns the items in order, with the inactive ones last, and where each cell starts."""
    cell = np.empty(len(items), np.int32)
    start = np.zeros(across * across + 2, np.int32)
    for i in range(len(items)):
        cell[i] = int(items[i].y / CELL) * across + int(items[i].x / CELL) if active[i] else across**2
        start[cell[i] + 1] += 1
    start = np.cumsum(start).astype(np.int32)
    slot, ordered = start.copy(), np.empty_like(items)
    for i in range(len(items)):
        ordered[slot[cell[i]]] = items[i]
        slot[cell[i]] += 1
    return ordered, start


@inlined
def cells_near(coordinate: float, reach: float, across: int) -> tuple[int, int]:
    return max(int((coordinate - reach) / CELL), 0), min(int((coordinate + reach) / CELL) + 1, across)


@compiled
def turn(all_of: np.ndarray, i: int) -> None:
    angle = 2 * np.pi * np.random.random()
    all_of[i].dx, all_of[i].dy = np.cos(angle), np.sin(angle)


@compiled
def create(all_of: np.ndarray, i: int, parent: int, energy: int, side: float) -> None:
    new = all_of[i]
    for k in range(6):
        share = np.random.random()
        value = LOW[k] + share * (HIGH[k] - LOW[k]) if parent < 0 else all_of[parent].gene[k]
        if parent >= 0 and np.random.random() < 0.25:
            value += (2 * share - 1) * 0.2 * (HIGH[k] - LOW[k])
        new.gene[k] = min(max(value, LOW[k]), HIGH[k])
    gene = new.gene
    new.x, new.y = side * np.random.random(), side * np.random.random()
    new.energy, new.team, new.cooldown = energy, 0, 0
    new.power, new.spirit = 2 * gene[STRENGTH] + 280 * gene[RADIUS], (15 - gene[AGGRESSIVENESS]) / 14
    new.consumption = round(200 * gene[RADIUS] + 1000 / 41 * gene[SPEED] + 2000 / 14 * gene[STRENGTH])
    new.fights = 4 * gene[AGGRESSIVENESS] + new.power - 7 * 1400 / 41 * gene[SPEED] > 9.2
    turn(all_of, i)


@compiled
def survey_team(all_of: np.ndarray, start: np.ndarray, across: int, i: int) -> tuple[int, float]:
    """Returns the nearby teammate with the most leadership, and the power that they all lend."""
    me, leader, lent = all_of[i], i, 0.0
    if me.team:
        left, right = cells_near(me.x, TEAM_RADIUS + 0.04, across)
        for row in range(*cells_near(me.y, TEAM_RADIUS + 0.04, across)):
            for j in range(start[row * across + left], start[row * across + right]):
                mate = all_of[j]
                near = (mate.x - me.x) ** 2 + (mate.y - me.y) ** 2 < TEAM_RADIUS**2
                if mate.team == me.team and near and j != i:
                    lent += mate.power * mate.spirit
                    leader = j if mate.gene[LEADERSHIP] > all_of[leader].gene[LEADERSHIP] else leader
    return leader, lent


@compiled
def forage(all_of: np.ndarray, start: np.ndarray, food: np.ndarray, food_start: np.ndarray,
           across: int, side: float) -> None:
    for i in range(len(all_of)):
        me = all_of[i]
        near = me.gene[RADIUS] + REACH
        reach = near + me.gene[SENSE]
        best, least = -1, reach * reach
        left, right = cells_near(me.x, reach, across)
        for row in range(*cells_near(me.y, reach, across)):
            for j in range(food_start[row * across + left], food_start[row * across + right]):
                square = (food[j].x - me.x) ** 2 + (food[j].y - me.y) ** 2
                if square < least and food[j].wait == 0:
                    best, least = j, square
        if best >= 0:
            dx, dy = food[best].x - me.x, food[best].y - me.y
        else:
            leader = all_of[survey_team(all_of, start, across, i)[0] if me.team else i]
            dx, dy, near = leader.x - me.x, leader.y - me.y, FOLLOW_DISTANCE
        distance = np.sqrt(dx * dx + dy * dy)
        if distance > near:
            me.dx, me.dy = dx / distance, dy / distance
        elif best >= 0:
            me.energy += FOOD_ENERGY
            food[best].x, food[best].y = side * np.random.random(), side * np.random.random()
            food[best].wait = REGROW_TICKS
        me.x += me.dx * STRIDE * me.gene[SPEED]
        me.y += me.dy * STRIDE * me.gene[SPEED]
        if not 0 <= me.x <= side:
            me.x, me.dx = side - abs(side - abs(me.x)), -me.dx
        if not 0 <= me.y <= side:
            me.y, me.dy = side - abs(side - abs(me.y)), -me.dy
        me.energy -= me.consumption
        me.cooldown -= me.cooldown > 0


@compiled
def meet(all_of: np.ndarray, start: np.ndarray, across: int, i: int, j: int) -> None:
    a, b = all_of[i], all_of[j]
    a.cooldown = b.cooldown = COOLDOWN_TICKS
    turn(all_of, i)
    turn(all_of, j)
    if not a.fights and not b.fights:
        if 2 * np.random.random() < a.spirit + b.spirit:
            leader = a if a.gene[LEADERSHIP] > b.gene[LEADERSHIP] else b
            a.team = b.team = leader.team or np.random.randint(1, 1 << 31)
        return
    chaser = a if a.fights else b
    roll = np.random.random() * (a.gene[SPEED] + b.gene[SPEED])
    if a.fights == b.fights or roll < chaser.gene[SPEED]:
        margin = a.power + survey_team(all_of, start, across, i)[1]
        margin -= b.power + survey_team(all_of, start, across, j)[1]
        winner, loser = (a, b) if margin > 0 else (b, a)
        if winner.fights:
            winner.energy, loser.energy = winner.energy + loser.energy, 0


@compiled
def pair_up(all_of: np.ndarray, start: np.ndarray, across: int) -> None:
    """Each organism meets the first later one that it touches and that is still free."""
    for i in range(len(all_of)):
        me = all_of[i]
        reach = me.gene[RADIUS] + HIGH[RADIUS] + STRIDE * HIGH[SPEED]
        left, right = cells_near(me.x, reach, across)
        for row in range(*cells_near(me.y, reach, across)):
            for j in range(max(start[row * across + left], i + 1), start[row * across + right]):
                other = all_of[j]
                square = (other.x - me.x) ** 2 + (other.y - me.y) ** 2
                if (square < (me.gene[RADIUS] + other.gene[RADIUS]) ** 2
                        and me.cooldown == other.cooldown == 0 and min(me.energy, other.energy) > 0
                        and (me.team == 0 or me.team != other.team)):
                    meet(all_of, start, across, i, j)


@compiled
def tick(all_of: np.ndarray, food: np.ndarray, side: float) -> tuple[np.ndarray, np.ndarray]:
    across = int(side / CELL) + 1
    food, food_start = sort_by_cell(food, food["wait"] == 0, across)
    all_of, start = sort_by_cell(all_of, all_of["energy"] > 0, across)
    all_of = all_of[: start[-2]]
    forage(all_of, start, food, food_start, across, side)
    for j in range(len(food)):
        food[j].wait -= food[j].wait > 0
    pair_up(all_of, start, across)
    parents = np.flatnonzero(all_of["energy"] >= SPLIT_ENERGY)
    grown = np.empty(len(all_of) + len(parents), all_of.dtype)
    for i in range(len(all_of)):
        grown[i] = all_of[i]
    for k, parent in enumerate(parents):
        create(grown, len(all_of) + k, int(parent), grown[parent].energy // 2, side)
        grown[parent].energy -= grown[parent].energy // 2
    return grown, food


@compiled
def populate(all_of: np.ndarray, food: np.ndarray, side: float) -> None:
    np.random.seed(1)
    for i in range(len(all_of)):
        create(all_of, i, -1, int(FOOD_ENERGY), side)
    for j in range(len(food)):
        food[j].x, food[j].y = side * np.random.random(), side * np.random.random()


def run(population: int, ticks: int) -> tuple[float, dict[str, float]]:
    """Returns the seconds that the ticks took, and the statistics after the last."""
    side = 50 * (population / 1000) ** 0.5
    all_of, food = np.zeros(population, ORGANISM), np.zeros(2 * population, FOOD)
    populate(all_of, food, side)
    start = time.perf_counter()
    for _ in range(ticks):
        all_of, food = tick(all_of, food, side)
    seconds = time.perf_counter() - start
    living = all_of[all_of["energy"] > 0]
    statistics = {"population": len(living), "food": (food["wait"] == 0).sum()}
    return seconds, {**statistics, "fighters": living["fights"].sum(), "power": living["power"].mean()}
