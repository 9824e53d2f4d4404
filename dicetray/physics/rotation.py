"""Rotations as 3×3 matrices that act on columns: world = rotation @ local."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def about(axis: Sequence[float] | Floats, angle: float) -> Floats:
    """A right-handed turn of `angle` radians about `axis`, which may have any length."""
    unit = np.asarray(axis, dtype=float) / np.linalg.norm(axis)
    return from_quaternions(np.array([np.cos(angle / 2), *(unit * np.sin(angle / 2))]))


def cross(a: Floats, b: Floats) -> Floats:
    """Cross products along the last axis: several times quicker than `np.cross` on a few rows."""
    after, before = [1, 2, 0], [2, 0, 1]
    return a[..., after] * b[..., before] - a[..., before] * b[..., after]


def blend(start: Floats, end: Floats, share: float | Floats) -> Floats:
    """Each of a stack of rotations, `share` of the shortest way from `start` to `end`."""
    whole = to_quaternions(end @ start.swapaxes(-1, -2))
    sine = np.linalg.norm(whole[..., 1:], axis=-1, keepdims=True)
    axis = whole[..., 1:] / np.maximum(sine, 1e-12)
    half = np.arctan2(sine, whole[..., :1]) * np.asarray(share)[..., None]
    return from_quaternions(np.concatenate([np.cos(half), axis * np.sin(half)], axis=-1)) @ start


def from_quaternions(quaternions: Floats) -> Floats:
    """The matrices of unit quaternions (w, x, y, z), in a stack of any shape."""
    x, y, z = quaternions[..., 1], quaternions[..., 2], quaternions[..., 3]
    w = quaternions[..., 0]
    rotations = np.empty((*w.shape, 3, 3))
    for i, (a, b, c) in enumerate([(x, y, z), (y, z, x), (z, x, y)]):
        j = (i + 1) % 3
        rotations[..., i, i] = 1 - 2 * (b * b + c * c)
        rotations[..., i, j] = 2 * (a * b - w * c)
        rotations[..., j, i] = 2 * (a * b + w * c)
    return rotations


def to_quaternions(rotations: Floats) -> Floats:
    """Unit quaternions with w >= 0, which is the shorter way round."""
    stack = rotations.reshape(-1, 3, 3)
    trace = stack.trace(axis1=1, axis2=2)
    # Every row of this table is a multiple of the quaternion. The row with the largest
    # diagonal entry is never near zero, so it stays accurate at a half turn.
    table = np.empty((len(stack), 4, 4))
    table[:, 0, 0] = 1 + trace
    table[:, 0, 1:] = table[:, 1:, 0] = (stack - stack.swapaxes(1, 2))[:, (2, 0, 1), (1, 2, 0)]
    table[:, 1:, 1:] = stack + stack.swapaxes(1, 2) + (1 - trace)[:, None, None] * np.eye(3)
    rows = table[np.arange(len(stack)), table.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    rows /= np.copysign(np.linalg.norm(rows, axis=1), rows[:, 0])[:, None]
    return np.reshape(rows, (*rotations.shape[:-2], 4))
