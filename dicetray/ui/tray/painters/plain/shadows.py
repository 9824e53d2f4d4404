"""The shadows that dice cast on the felt, and on each other."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from dicetray.ui.tray.painters.plain.mesh import mesh_of
from dicetray.ui.tray.painters.plain.projection import Projected
from dicetray.ui.tray.pose import VIEW

_SIDE, _REACH = 36, 1.5  # of a shadow's picture: in its own pixels, and from its centre in radii
_SLANT = np.array([0.2, 0.3])  # how far a shadow falls, right and down, for each radius of height
_OVERHEAD = 1.0  # the lift from which a die shades other dice
_TURNS = np.linspace(0, 2 * np.pi, 20, endpoint=False)
_WAYS = np.array([np.cos(_TURNS), np.sin(_TURNS)])


def in_tiers(dice: Iterable[Projected]) -> list[list[Projected]]:
    """The dice grouped by height, lowest first. Each tier's shadows fall on those before it."""
    rising = sorted(dice, key=lambda die: die.pose.lift)
    low = [die for die in rising if die.pose.lift < _OVERHEAD]
    return [low, *([die] for die in rising[len(low) :])]


def shadow_centre(die: Projected) -> tuple[float, float]:
    pose = die.pose
    away = pose.radius * (0.55 + 0.6 * pose.lift)
    return pose.x + away * _SLANT[0], pose.y + away * _SLANT[1]


@cache
def _pixel_distances() -> NDArray[np.float32]:
    """How far each pixel of a shadow's picture lies along each direction in `_WAYS`."""
    steps = ((np.arange(_SIDE) + 0.5) / _SIDE * 2 - 1) * _REACH
    pixels = np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)
    return np.ascontiguousarray((pixels @ _WAYS).T, np.float32)


def cast_shadows(painter: QPainter, dice: Sequence[Projected]) -> None:
    """Draw each die's shadow: crisp while it is on the felt, and soft while it is in the air."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for die in dice:
        image = _shadow(die.body.solid, tuple(die.pose.rotation.flat), die.pose.lift)
        (x, y), reach = shadow_centre(die), _REACH * die.pose.radius
        painter.drawImage(QRectF(x - reach, y - reach, 2 * reach, 2 * reach), image)


@lru_cache(maxsize=64)  # dice at rest lie in few ways, whatever their size and colour
def _shadow(solid: str, rotation: tuple[float, ...], lift: float) -> QImage:
    mesh = mesh_of(solid)
    corners = mesh.core @ (VIEW @ np.reshape(rotation, (3, 3))).T
    fallen = corners[:, :2] * (1, -1) + corners[:, 2:] * _SLANT
    extent = ((fallen @ _WAYS).max(axis=0) + mesh.ball).astype(np.float32)
    outside = (_pixel_distances() - extent[:, None]).max(axis=0)
    blur = min(0.2 + 0.07 * lift, 0.36)
    depth = np.clip(0.5 - outside / (2 * blur), 0, 1)
    alpha = depth * depth * (3 - 2 * depth) * (175 / (1 + 0.3 * lift))
    pixels = alpha.astype(np.uint32) << 24
    return QImage(pixels.data, _SIDE, _SIDE, QImage.Format.Format_ARGB32_Premultiplied).copy()
