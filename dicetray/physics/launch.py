"""How the dice leave the hand: where each starts, how fast it flies and how it spins."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from dicetray.physics.rotation import Floats

_PITCH = 2.5  # between starting places: room for the largest die, whichever way it is turned
_CLEARANCE = 1.45  # from a starting centre to the rim
_HEIGHTS = (1.5, 3.95)
_BASE_SPEED = 9.0
_SPEED_PER_RADIUS = 1.4
_TOP_SPEED = 60.0


class Flick(Struct, frozen=True):
    """A throw by hand: a unit direction, with +y up the screen, and a strength from 0 to 1."""

    direction: tuple[float, float]
    strength: float


class Launch(Struct, frozen=True, eq=False):
    """The first instant of a throw: one row for each die, in the floor's axes."""

    positions: Floats
    quaternions: Floats
    velocities: Floats
    spins: Floats


def launch(
    edges: Sequence[int], floor: tuple[float, float], rng: np.random.Generator, flick: Flick | None
) -> Launch:
    """Start each die at its edge (-1 or +1), aimed so that together they cover the floor."""
    count = len(edges)
    direction = np.array(flick.direction if flick else (1.0, 0.0))
    # Work as if the throw ran along x, and swap the axes back at the end.
    axes = [1, 0] if abs(direction[1]) > abs(direction[0]) else [0, 1]
    half = np.array(floor)[axes] / 2
    ahead, aside = direction[axes]
    sides = np.array(edges)
    if flick and len(set(edges)) == 1:
        sides = np.full(count, 1 if ahead < 0 else -1)

    positions = _places(sides, half, rng, from_a_corner=axes[0] == 0)
    travel = _aims(positions, sides, half, rng) - positions[:, :2]
    distance = np.linalg.norm(travel, axis=1)
    speed = _BASE_SPEED + _SPEED_PER_RADIUS * distance
    heading = np.arctan2(travel[:, 1], np.maximum(-sides * travel[:, 0], 3.0))
    if flick:
        # The far side mirrors the flick through the centre, so both fly along its line.
        slant = np.arctan2(aside, abs(ahead)) * -sides * np.copysign(1, ahead)
        heading = 0.6 * heading + slant
        speed *= 0.6 + 0.9 * np.clip(flick.strength, 0, 1)
    speed = np.minimum(speed, _TOP_SPEED)

    velocities = np.empty((count, 3))
    positions[:, axes] = positions[:, :2].copy()
    velocities[:, axes] = np.column_stack([-sides * np.cos(heading), np.sin(heading)])
    velocities[:, :2] *= speed[:, None]
    velocities[:, 2] = rng.uniform(-8, 0, count)
    quaternions = rng.normal(size=(count, 4))
    quaternions /= np.linalg.norm(quaternions, axis=1, keepdims=True)
    # Mostly a forward roll, as off the fingers, so that the felt tumbles a die and doesn't trip it.
    roll = np.cross((0, 0, 1), velocities) / speed[:, None] * rng.uniform(16, 26, (count, 1))
    return Launch(positions, quaternions, velocities, roll + rng.normal(0, 6, (count, 3)))


def _hands(sides: Floats) -> list[int]:
    """The edges that are thrown from. `np.unique` would import all of `numpy.ma`."""
    return [side for side in (-1, 1) if side in sides]


def _places(sides: Floats, half: Floats, rng: np.random.Generator, from_a_corner: bool) -> Floats:
    """A starting place for each die on a two-layer grid, heaped round the hand at its own edge.

    The hand is in the corner nearer to whoever reads the screen, or else in the middle.
    """
    span = 2 * (half - _CLEARANCE)
    columns, rows = (span // _PITCH + 1).astype(int)
    first = -span[1] / 2 if from_a_corner else -_PITCH * (rows - 1) / 2
    hand = 0 if from_a_corner else (rows - 1) / 2
    hands = _hands(sides)
    counts = np.array([np.count_nonzero(sides == side) for side in hands])
    needed = -(-counts // (2 * rows))
    spare = columns - needed.sum()
    if spare < 0:
        raise ValueError(f"the floor is too small to throw {len(sides)} dice")

    places = np.empty((len(sides), 3))
    for side, count, room in zip(hands, counts, needed + spare // len(hands), strict=True):
        column, row, layer = np.indices((room, rows, 2)).reshape(3, -1)
        # The upper layer hides the lower from above, so it fills later.
        away = np.hypot(1.2 * column, row - hand) + 1.6 * layer
        chosen = np.argsort(away + 0.3 * rng.random(len(row)))[:count]
        rng.shuffle(chosen)
        places[sides == side] = np.column_stack(
            [
                side * (span[0] / 2 - _PITCH * column[chosen]),
                first + _PITCH * row[chosen],
                np.take(_HEIGHTS, layer[chosen]),
            ]
        )
    return places


def _aims(starts: Floats, sides: Floats, half: Floats, rng: np.random.Generator) -> Floats:
    """A point on the felt for each die. The leading dice go farthest, to clear the way."""
    count = len(starts)
    aims = np.empty((count, 2))
    for side in _hands(sides):
        mine = np.flatnonzero(sides == side)
        rank = np.argsort(np.argsort(side * starts[mine, 0] + rng.random(len(mine))))
        share = (rank + rng.uniform(0.2, 0.8, len(mine))) / len(mine)
        # Two crowds cannot pass through each other: sent right across, they jam in the middle.
        oncoming = min(len(mine), count - len(mine))
        reach = np.interp(oncoming, (5, 30), (1.8, 1.0))
        aims[mine, 0] = side * half[0] * (0.9 - reach * (1 - share))
    # A handful fans out from wherever it was held.
    across = starts[:, 1] - starts[:, 1].mean()
    aims[:, 1] = 0.5 * across + half[1] * rng.uniform(-0.7, 0.7, count)
    return aims
