"""The lamp, and the brushes that it makes of a colour."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap, QRadialGradient

from dicetray.physics.rotation import Floats
from dicetray.ui.style.shapes import faded, mix

_LAMP = np.array([-0.33, 0.45, 0.83])  # x right, y up the screen, z to the eye
_GLINT = np.array([-0.3, 0.42, 0.857])
_STEPS = 48
_TRUE = 0.71  # the light on a face turned to the eye, which shows the colour as it is
_SHINE = {"resin": 0.3, "metal": 0.5, "wood": 0.1}


@dataclass(frozen=True)
class Shading:
    """The brushes for the round parts of a die of one colour and finish."""

    bevel: QBrush
    plain_bevel: QBrush
    gloss: QBrush


def brightness(normals: Floats) -> NDArray[np.int_]:
    """How brightly each of these faces is lit, in steps."""
    light = (
        0.1 + 0.72 * np.maximum(normals @ _LAMP, 0) + 0.17 * np.maximum(normals @ _GLINT, 0) ** 40
    )
    steps: NDArray[np.int_] = (light * _STEPS).astype(int)
    return steps


def _lit(colour: str, light: float, shine: float) -> QColor:
    if light < _TRUE:
        return mix(mix(colour, "#0b0604", 0.78), colour, light / _TRUE)
    return mix(colour, "#fffdf5", min(1.0, shine * (light - _TRUE) / (1 - _TRUE)))


@lru_cache(maxsize=2048)
def panel_brush(colour: str, finish: str, step: int) -> QBrush:
    """For a flat face at a step of `brightness`. A die at rest needs only a few of the steps."""
    return QBrush(_lit(colour, step / _STEPS, _SHINE[finish]))


@lru_cache(maxsize=64)
def shading(colour: str, finish: str) -> Shading:
    shine = _SHINE[finish]
    # The bevels face every way at once, so they are lit as a ball would be.
    bevel = QRadialGradient(QPointF(-0.3, -0.42), 1.6)
    for at, light in ((0, 1.45), (0.22, 1.05), (0.5, 0.7), (0.75, 0.42), (1, 0.2)):
        bevel.setColorAt(at, _lit(colour, light, shine))
    gloss = QRadialGradient(QPointF(-0.4, -0.55), 1.7)
    gloss.setColorAt(0, faded("white", 0.75 * shine))
    gloss.setColorAt(0.36, faded("white", 0))
    gloss.setColorAt(0.5, faded("black", 0))
    gloss.setColorAt(1, faded("black", 0.3))
    return Shading(QBrush(bevel), QBrush(_lit(colour, 0.8, shine)), QBrush(gloss))


@lru_cache(maxsize=16)
def glow(colour: str, pixels: int) -> QPixmap:
    """A soft round patch: black for a shadow, gold under a scoring die."""
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    fall = QRadialGradient(pixels / 2, pixels / 2, pixels / 2)
    for step in range(11):
        out = min(1.0, max(0.0, (step / 10 - 0.45) / 0.55))
        fall.setColorAt(step / 10, faded(colour, (1 - out) ** 2 * (1 + 1.2 * out)))
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), fall)
    return picture
