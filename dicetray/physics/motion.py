"""Runs a throw from launch to rest, with the unseen help that makes it end well."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from dicetray.physics.launch import Launch
from dicetray.physics.rotation import Floats
from dicetray.physics.solids import Solid
from dicetray.physics.spacing import crowding
from dicetray.physics.world import FRAME, World

# The course of a throw, in seconds.
_NUDGE_FROM = 0.4
_CALM_FROM = 0.7
_ALONE_FROM = 0.9
_CALM_BY = 1.15
_LIMIT = 2.2

_FRAMES_PER_NUDGE = 3
_ELBOW_ROOM = 0.7  # the gap that dice are nudged to leave
_NUDGE = 110.0  # force for each radius of crowding
_TOPPLE = 50.0
_STILL = 0.5  # radii or radians a second
# A die squeezed between others would leap at the viewer, so it may rise only so fast: this
# many times its distance from the ceiling, each second.
_CEILING = 4.5
_RISE = 5.0


class Recording(Struct, frozen=True, eq=False):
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
    height, rise = world.poses[:, 2], world.velocities[:, 2]
    for frame in range(int(_LIMIT / FRAME)):
        now = frame * FRAME
        if now >= _NUDGE_FROM and frame % _FRAMES_PER_NUDGE == 0:
            if now > _ALONE_FROM and np.abs(velocities[-_FRAMES_PER_NUDGE:]).max() < _STILL:
                break
            _guide(world, footprints, floor, now)
            _topple(world, discs)
        contacts.append(world.advance())
        np.minimum(rise, _RISE * (_CEILING - height), out=rise)
        poses.append(world.poses.copy())
        velocities.append(world.velocities.copy())
    return Recording(np.array(poses), np.array(velocities), contacts)


def _guide(world: World, footprints: Floats, floor: tuple[float, float], now: float) -> None:
    """Part the dice while they still roll, then fade that out and let them come to rest."""
    calm = min(max((now - _CALM_FROM) / (_CALM_BY - _CALM_FROM), 0.0), 1.0)
    world.calm(calm)
    push = crowding(world.poses[:, :2], footprints + _ELBOW_ROOM / 2, floor)
    world.forces[:, :2] = _NUDGE * (1 - calm) * push
    if now >= _ALONE_FROM:
        world.stop_dice_touching()


def _topple(world: World, discs: Sequence[int]) -> None:
    """Twist each disc towards its nearer flat side, or it could roll on along its edge."""
    for index in discs:
        w, x, y, z = world.poses[index, 3:].tolist()
        up_x, up_y, up_z = 2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)
        twist = math.copysign(_TOPPLE, up_z)
        world.forces[index, 3:5] = -twist * up_y, twist * up_x
