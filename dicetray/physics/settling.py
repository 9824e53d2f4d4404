"""Removes what a simulation leaves over: a last tilt, an overlap, a corner sunk in the felt."""

from collections.abc import Sequence

import numpy as np

from dicetray.physics.rotation import Floats, blend, from_quaternions
from dicetray.physics.solids import Solid
from dicetray.physics.spacing import separate


def settle(
    dice: Sequence[Solid], floor: tuple[float, float], poses: Floats
) -> tuple[Floats, Floats]:
    """Positions and rotations that follow `poses`, stay in the tray, and end flat and apart."""
    positions = poses[..., :3].copy()
    rotations = from_quaternions(poses[..., 3:])
    share = _progress(poses)

    # Applied in the die's own axes, where it amounts to a slightly different starting spin.
    remainder = rotations[-1].swapaxes(1, 2) @ _level_rotations(dice, rotations[-1])
    rotations = rotations @ blend(np.eye(3), remainder, share)

    ends = positions[-1, :, :2]
    footprints = np.array([die.footprint for die in dice])
    positions[..., :2] += share[..., None] * (separate(ends, footprints, floor) - ends)

    half = np.multiply(floor, 0.5)
    for index, die in enumerate(dice):
        corners = (die.vertices @ rotations[:, index].reshape(-1, 3).T).reshape(-1, len(poses), 3)
        low, high = corners.min(axis=0), corners.max(axis=0)
        path = positions[:, index]
        path[:, :2] = path[:, :2].clip(-half - low[:, :2], half - high[:, :2])
        hover = max(path[-1, 2] + low[-1, 2], 0)
        path[:, 2] = np.maximum(path[:, 2] - hover * share[:, index], -low[:, 2])
    return positions, rotations


def _progress(poses: Floats) -> Floats:
    """How much of its correction each die has had by each frame, from 0 to 1.

    It grows only while that die moves, so the correction hides in its own motion, and mostly
    late, so the early collisions stay true.
    """
    steps = np.linalg.norm(np.diff(poses, axis=0, prepend=poses[:1]), axis=2)
    moved = np.cumsum(steps * np.linspace(0, 1, len(poses))[:, None] ** 3, axis=0)
    share: Floats = moved / moved[-1]
    return share


def _level_rotations(dice: Sequence[Solid], rotations: Floats) -> Floats:
    """The nearby rotations in which each die's top seat faces straight up."""
    seats = np.array([die.seats[die.top(last)] for die, last in zip(dice, rotations, strict=True)])
    tilted = rotations @ seats.swapaxes(1, 2)
    half = np.arctan2(tilted[:, 1, 0] - tilted[:, 0, 1], tilted[:, 0, 0] + tilted[:, 1, 1]) / 2
    headings = np.zeros((len(dice), 4))
    headings[:, 0], headings[:, 3] = np.cos(half), np.sin(half)
    level: Floats = from_quaternions(headings) @ seats
    return level
