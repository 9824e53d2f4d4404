"""Keeps circles on the floor clear of each other and of the rim."""

import numpy as np

from dicetray.physics.rotation import Floats

_SLACK = 0.02
_MAX_ROUNDS = 500


def crowding(centres: Floats, radii: Floats, floor: tuple[float, float]) -> Floats:
    """For each circle, the sum of its overlaps with others and the rim, pointing out of them."""
    points = centres[:, 0] + 1j * centres[:, 1]
    offsets = points[:, None] - points
    distances = np.abs(offsets)
    overlaps = np.maximum(radii[:, None] + radii - distances, 0)
    apart = (offsets * (overlaps / (distances + 1e-9))).sum(axis=1)
    beyond = np.maximum(np.abs(centres) + radii[:, None] - np.multiply(floor, 0.5), 0)
    push: Floats = apart.view(float).reshape(-1, 2) - np.copysign(beyond, centres)
    return push


def separate(centres: Floats, radii: Floats, floor: tuple[float, float]) -> Floats:
    """The centres, moved as little as it takes for no circle to overlap another or the rim."""
    for _ in range(_MAX_ROUNDS):
        # Aiming for slightly larger circles lets the search stop before it has converged.
        push = crowding(centres, radii + _SLACK, floor)
        if np.abs(push).max() < _SLACK / 20:
            break
        centres = centres + push / 2
    return centres
