"""Carrying pieces from one set of poses to another, over each other where their ways cross."""

from collections.abc import Sequence

import numpy as np

from dicetray.physics.rotation import Floats, blend
from dicetray.ui.tray.pose import Pose

_CLEARANCE = 2.0  # the lift that takes one die over another
_HIGHEST = 5.0
_TOUCHING = 0.85  # of the sum of two radii
_SAMPLES = np.linspace(0.1, 0.9, 11)


class Carry:
    """Pieces on their way. Each lifts by `hop`, or by enough to clear those that it would hit."""

    def __init__(self, starts: Sequence[Pose], ends: Sequence[Pose], hop: float) -> None:
        self._starts, self._ends = _pose_array(starts), _pose_array(ends)
        self._turns = [np.array([pose.rotation for pose in poses]) for poses in (starts, ends)]
        tiers = self._tiers()
        self._hops = hop + tiers * min(_CLEARANCE, _HIGHEST / max(1, tiers.max(initial=0)))

    def at(self, shares: float | Sequence[float]) -> list[Pose]:
        """The poses when so much of the time has gone: one share for all, or one each."""
        if not len(self._starts):
            return []
        gone = np.broadcast_to(np.clip(shares, 0, 1), len(self._starts))
        eased = (1 - np.cos(np.pi * gone)) / 2
        numbers = self._starts + (self._ends - self._starts) * eased[:, None]
        # Up before it has gone far, and down only when it is nearly there.
        numbers[:, 3] += self._hops * 4 * gone * (1 - gone)
        rotations = blend(self._turns[0], self._turns[1], eased)
        return [
            Pose(x, y, radius, rotation, lift, bold, ink)
            for (x, y, radius, lift, bold, ink), rotation in zip(
                numbers.tolist(), rotations, strict=True
            )
        ]

    def _tiers(self) -> Floats:
        """The level at which each piece travels. Those with furthest to go pass over the others."""
        travel = self._ends - self._starts
        ways = self._starts + travel * _SAMPLES[:, None, None]
        points, radii = ways[..., 0] + 1j * ways[..., 1], ways[..., 2]
        meet = np.zeros((len(travel), len(travel)), bool)
        for point, radius in zip(points, radii, strict=True):
            meet |= np.abs(point[:, None] - point) < _TOUCHING * (radius[:, None] + radius)
        tiers = np.full(len(travel), -1.0)
        for piece in np.argsort(np.hypot(travel[:, 0], travel[:, 1])):
            taken = set(tiers[meet[piece]].tolist())
            tiers[piece] = next(tier for tier in range(len(travel)) if tier not in taken)
        return tiers


def _pose_array(poses: Sequence[Pose]) -> Floats:
    rows = [(pose.x, pose.y, pose.radius, pose.lift, pose.bold, pose.ink) for pose in poses]
    return np.array(rows, float).reshape(-1, 6)
