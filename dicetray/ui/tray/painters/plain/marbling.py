"""A material's pattern, as a brush to lay over a lit face: swirls in resin, bands in brass."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QBrush, QColor, QImage, QTransform

from dicetray.ui.style.shapes import with_opacity
from dicetray.ui.tray.painters.plain.shading import bright_tone, deep_tone

_SIDE, _SPAN = 256, 2.6  # of the picture, in pixels and in radii
_LEVELS = 64


@cache
def _pattern(finish: str) -> NDArray[np.uint8]:
    """The resin's swirl, in levels from 0 for the deepest dye to the last for the palest."""
    y, x = np.mgrid[0 : _SPAN : _SIDE * 1j, 0 : _SPAN : _SIDE * 1j].astype(np.float32)
    if finish == "metal":
        level = 0.85 * np.sin(3.4 * (x + y)) + 0.15 * np.sin(110 * y)
    else:
        x, y = 2 * x, 2 * y
        for fold, pitch in ((0.75, 1.3), (0.42, 2.3), (0.17, 4.7), (0.06, 9.1)):
            x += fold * np.sin(pitch * y + 1)
            y += fold * np.sin(pitch * x + 2)
        flow = x + 0.7 * y
        level = 0.65 * np.sin(1.9 * flow) + 0.2 * np.sin(8.3 * flow) - 0.1
        level += 0.6 * (0.5 + 0.5 * np.sin(3.8 * flow + 1)) ** 14
    levels: NDArray[np.uint8] = ((level.clip(-1, 1) + 1) / 2 * (_LEVELS - 1)).astype(np.uint8)
    return levels


@lru_cache(maxsize=14)
def _swirl_brush(colour: str, finish: str) -> QBrush:
    deep, pale = deep_tone(colour), bright_tone(colour)
    depth = 0.62 - 0.42 * QColor(colour).lightnessF() ** 3  # less on ivory, or it looks dirty
    tones = [
        with_opacity(pale, 0.6 * level) if level > 0 else with_opacity(deep, -depth * level)
        for level in np.linspace(-1, 1, _LEVELS).tolist()
    ]
    image = QImage(_pattern(finish).data, _SIDE, _SIDE, QImage.Format.Format_Indexed8)
    image.setColorTable([tone.rgba() for tone in tones])
    return QBrush(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


@cache
def _face_transform(face: int) -> QTransform:
    """The transform that makes each face show another part of the pattern."""
    turned = QTransform().rotate(137.5 * face).translate(0.1 * (face % 4), 0)
    return turned.scale(_SPAN / _SIDE, _SPAN / _SIDE).translate(-_SIDE / 2, -_SIDE / 2)


def marbling_brush(colour: str, finish: str, face: int) -> QBrush:
    """The brush that marbles one face, in radii about the face's centre."""
    if finish == "wood":
        return QBrush()
    brush = QBrush(_swirl_brush(colour, finish))
    brush.setTransform(_face_transform(face))
    return brush
