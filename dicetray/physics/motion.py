"""Runs a throw from launch to rest, with the unseen help that makes it end well."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dicetray.physics.launch import Launch
from dicetray.physics.rotation import Floats
from dicetray.physics.solids import Solid
from dicetray.physics.spacing import crowding
from dicetray.physics.world import FRAME, World

# The course of a throw, in seconds.
_NUDGE_FROM = 0.4
_CALM_FROM = 0.7
_APART_FROM = 0.9
_CALM_BY = 1.15
_LIMIT = 1.45

_FRAMES_PER_NUDGE = 3
_ELBOW_ROOM = 0.7
_NUDGE = 110.0
_FASTEST_RISE = 15.0  # a die squeezed between others would otherwise leap at the viewer
_TOPPLE = 50.0
_STILL = 0.5


@dataclass(frozen=True, eq=False)
class Recording:
    """Every frame of a throw, as `World` gave it."""

    poses: Floats
    velocities: Floats
    contacts: list[NDArray[np.int32]]


def record(dice: Sequence[Solid], floor: tuple[float, float], start: Launch) -> Recording:
    """Simulate until the dice are still, or time is up."""
    world = World(dice, floor, start)
    footprints = np.array([die.footprint for die in dice])
    discs = [index for index, die in enumerate(dice) if die.name == "disc"]
    poses, velocities = [world.poses.copy()], [world.velocities.copy()]
    contacts = [np.empty((0, 2), np.int32)]
    rise = world.velocities[:, 2]
    for frame in range(int(_LIMIT / FRAME)):
        now = frame * FRAME
        if now >= _NUDGE_FROM and frame % _FRAMES_PER_NUDGE == 0:
            if now > _APART_FROM and np.abs(velocities[-_FRAMES_PER_NUDGE:]).max() < _STILL:
                break
            _guide(world, footprints, floor, now)
            _topple(world, discs)
        contacts.append(world.advance())
        np.minimum(rise, _FASTEST_RISE, out=rise)
        poses.append(world.poses.copy())
        velocities.append(world.velocities.copy())
    return Recording(np.array(poses), np.array(velocities), contacts)


def _guide(world: World, footprints: Floats, floor: tuple[float, float], now: float) -> None:
    calm = min(max((now - _CALM_FROM) / (_CALM_BY - _CALM_FROM), 0.0), 1.0)
    world.calm(calm)
    push = crowding(world.poses[:, :2], footprints + _ELBOW_ROOM / 2, floor)
    world.forces[:, :2] = _NUDGE * (1 - calm) * push
    if now >= _APART_FROM:
        world.stop_dice_touching()


def _topple(world: World, discs: Sequence[int]) -> None:
    """Twist each disc towards its nearer flat side, or it could roll on its edge all night."""
    for index in discs:
        w, x, y, z = world.poses[index, 3:].tolist()
        up_x, up_y, up_z = 2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)
        twist = math.copysign(_TOPPLE, up_z)
        world.forces[index, 3:5] = -twist * up_y, twist * up_x
