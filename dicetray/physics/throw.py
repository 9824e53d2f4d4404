"""A whole throw, simulated in advance and made to show the seats that were drawn.

Lengths are in die radii, on a floor centred on the origin, with z up.
"""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from dicetray.physics.impacts import Impact, find_impacts
from dicetray.physics.launch import Flick, launch
from dicetray.physics.motion import record
from dicetray.physics.rotation import Floats, blend
from dicetray.physics.scripted import script
from dicetray.physics.settling import settle
from dicetray.physics.solids import NAMES, solid
from dicetray.physics.world import FRAME, engine

__all__ = ["MAX_TUMBLING", "Flick", "Impact", "Toss", "Tumble", "floor_for", "simulate", "warm_up"]

MAX_TUMBLING = 60

_LONGEST = 1.35  # seconds
_SMALLEST_AREA = 137.0
_RUN_UP_AREA = 65.0
_AREA_PER_DIE = 9.0
_NARROWEST = 6.5


class Toss(Struct, frozen=True):
    """One die: its solid's name, the seat to end on top, and its edge (-1 left, +1 right)."""

    solid: str
    seat: int
    edge: int


class Tumble(Struct, frozen=True, eq=False):
    """Evenly spaced frames of a throw, with the dice in the order of their tosses."""

    positions: Floats  # (frames, dice, 3)
    rotations: Floats  # (frames, dice, 3, 3)
    duration: float
    impacts: tuple[Impact, ...]

    def at(self, seconds: float) -> tuple[Floats, Floats]:
        """Positions and rotations at any time; before or after the throw, those of its ends."""
        if seconds >= self.duration:
            return self.positions[-1].copy(), self.rotations[-1].copy()
        place = max(seconds, 0.0) / self.duration * (len(self.positions) - 1)
        frame = int(place)
        share = place - frame
        return (
            (1 - share) * self.positions[frame] + share * self.positions[frame + 1],
            blend(self.rotations[frame], self.rotations[frame + 1], share),
        )


def floor_for(count: int, aspect: float) -> tuple[float, float]:
    """The width and depth of the smallest floor of this aspect on which `count` dice roll well."""
    area = max(_SMALLEST_AREA, _RUN_UP_AREA + _AREA_PER_DIE * count)
    depth = max(math.sqrt(area / aspect), _NARROWEST, _NARROWEST / aspect)
    return depth * aspect, depth


def warm_up(solids: Sequence[str] = NAMES) -> None:
    """Pay the one-off costs of the engine and of these solids, before the first throw."""
    tosses = [Toss(name, 0, -1) for name in solids]
    simulate(tosses, floor_for(len(tosses), 2), seed=0)


def simulate(
    tosses: Sequence[Toss], floor: tuple[float, float], seed: int, flick: Flick | None = None
) -> Tumble | None:
    """Throw the dice on a floor at least as large as `floor_for` gives.

    None if there are more than `MAX_TUMBLING`. Where MuJoCo cannot run, the roll is scripted.
    """
    if len(tosses) > MAX_TUMBLING:
        return None
    if not tosses:
        return Tumble(np.empty((1, 0, 3)), np.empty((1, 0, 3, 3)), 0.0, ())
    dice = [solid(toss.solid) for toss in tosses]
    # NumPy refuses negative seeds.
    rng = np.random.default_rng(abs(seed))
    move = record if engine() else script
    recording = move(dice, floor, launch([toss.edge for toss in tosses], floor, rng, flick))
    positions, rotations = settle(dice, floor, recording.poses)
    # The seats enter only here, so they cannot affect the motion.
    turns = [
        die.turn(die.top(last), toss.seat)
        for die, last, toss in zip(dice, rotations[-1], tosses, strict=True)
    ]
    # A throw with a straggler is played a little faster, which shows less than cutting it short.
    duration = min((len(positions) - 1) * FRAME, _LONGEST)
    impacts = find_impacts(recording, duration)
    return Tumble(positions, rotations @ np.array(turns), duration, impacts)
