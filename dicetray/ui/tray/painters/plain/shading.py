"""The lamp, and the brushes that it makes of a colour."""

from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPixmap, QRadialGradient

from dicetray.physics.rotation import Floats
from dicetray.ui.style.shapes import mix, with_opacity

_LAMP = np.array([-0.33, 0.45, 0.83])  # x right, y up the screen, z to the eye
_GLINT = np.array([-0.3, 0.42, 0.857])
_STEPS = 48
_TRUE = 0.71  # the light on a face turned to the eye, which shows the colour as it is
_SHINE = {"resin": 0.3, "metal": 0.5, "wood": 0.1}


class Shading(Struct, frozen=True):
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


def deep_tone(colour: str) -> QColor:
    """A darker, more strongly dyed tone of a colour. Mixing in black would make it muddy."""
    tone = QColor(colour)
    peak = max(tone.valueF(), 0.01)
    dye = 1.9 + 3.5 * min(_channels(tone)) ** 3  # a pale colour has little to deepen
    red, green, blue = (0.62 * peak * (one / peak) ** dye for one in _channels(tone))
    return QColor.fromRgbF(red, green, blue)


def bright_tone(colour: str) -> QColor:
    """The tone of a colour in full light. Mixing in white would make it chalky."""
    tone = QColor(colour)
    red, green, blue = (min(1.0, 1.3 * one + 0.1) for one in _channels(tone))
    return QColor.fromRgbF(red, green, blue)


def _channels(tone: QColor) -> tuple[float, float, float]:
    return tone.redF(), tone.greenF(), tone.blueF()


def _lit(colour: str, light: float, shine: float) -> QColor:
    if light < _TRUE / 3:
        return mix("black", deep_tone(colour), 0.55 + 1.35 * light / _TRUE)
    if light < _TRUE:
        return mix(deep_tone(colour), colour, 1.5 * light / _TRUE - 0.5)
    glare = (light - _TRUE) / (1 - _TRUE)
    bright = mix(colour, bright_tone(colour), min(1.0, glare))
    return mix(bright, "#fffdf5", min(1.0, shine * glare * glare / 2))


@lru_cache(maxsize=2048)
def panel_brush(colour: str, finish: str, step: int) -> QBrush:
    """The brush for a flat face, at one step of `brightness`."""
    return QBrush(_lit(colour, step / _STEPS, _SHINE[finish]))


@lru_cache(maxsize=64)
def shading(colour: str, finish: str) -> Shading:
    shine = _SHINE[finish]
    # The bevels face every way at once, so they are lit as a ball would be.
    bevel = QRadialGradient(QPointF(-0.3, -0.42), 1.6)
    for at, light in ((0, 1.5), (0.2, 1.2), (0.45, 0.85), (0.72, 0.45), (0.9, 0.75)):
        bevel.setColorAt(at, _lit(colour, light, shine))
    gloss = QLinearGradient(QPointF(-0.55, -0.75), QPointF(0.55, 0.75))
    # The soft box's reflection has an edge: a smooth fade would look matt.
    for at, strength in ((0, 1.25), (0.27, 0.42), (0.3, 0.1), (0.5, 0)):
        gloss.setColorAt(at, with_opacity("white", strength * shine))
    gloss.setColorAt(1, with_opacity(mix(deep_tone(colour), "black", 0.5), 0.3))
    return Shading(QBrush(bevel), QBrush(_lit(colour, 0.8, shine)), QBrush(gloss))


@lru_cache(maxsize=16)
def glow(colour: str, pixels: int) -> QPixmap:
    """A soft round patch: black for a shadow, gold under a scoring die."""
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    fall = QRadialGradient(pixels / 2, pixels / 2, pixels / 2)
    for step in range(11):
        out = min(1.0, max(0.0, (step / 10 - 0.45) / 0.55))
        fall.setColorAt(step / 10, with_opacity(colour, (1 - out) ** 2 * (1 + 1.2 * out)))
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), fall)
    return picture
