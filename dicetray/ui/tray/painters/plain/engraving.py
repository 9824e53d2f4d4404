"""The pictures on the faces: numerals, pips and plates, drawn once and kept."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from dicetray.ui.style.lettering import font
from dicetray.ui.style.shapes import mix, with_opacity
from dicetray.ui.tray.bodies import Art

# Each pip's place on a keypad.
_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}
_DARK_INK, _LIGHT_INK = "#17120d", "#fffaf0"
_LEAST_CUT = 60  # in a smaller picture, the walls of a cut would not show

Cut = Callable[[QPainter, QPainterPath, str, str], None]  # marks a path in an ink, on a colour


@lru_cache(maxsize=64)
def is_pale(colour: str) -> bool:
    tone = QColor(colour)
    return 0.3 * tone.redF() + 0.59 * tone.greenF() + 0.11 * tone.blueF() > 0.52


def ink_on(colour: str) -> str:
    return _DARK_INK if is_pale(colour) else _LIGHT_INK


def engraving(art: Art, body_colour: str, pixels: int) -> QImage:
    """A square picture of the art on one face. Few large ones are kept, to spare memory."""
    if art.style == "numeral" and pixels < _LEAST_CUT:
        # Only the ink shows, so all light dice share one picture, and all dark dice another.
        body_colour = "black" if ink_on(body_colour) == _LIGHT_INK else "white"
    return (_kept_small if pixels <= 112 else _kept_large)(art, body_colour, pixels)


def inlay(art: Art, body_colour: str, pixels: int) -> QImage:
    """The ink alone, for a painter that lights the walls of the cut itself."""
    return _engrave(art, body_colour, pixels, walls=False)


def _engrave(art: Art, body_colour: str, pixels: int, walls: bool = True) -> QImage:
    """Draw the art on a new picture, in coordinates that run from -1 to 1 each way."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels / 2, pixels / 2)
        painter.scale(pixels / 2, pixels / 2)
        _draw(painter, art, body_colour, _cut if walls and pixels >= _LEAST_CUT else _fill)
    return image


_kept_small, _kept_large = lru_cache(128)(_engrave), lru_cache(24)(_engrave)


def _draw(painter: QPainter, art: Art, body: str, cut: Cut) -> None:
    ink = ink_on(body)
    match art.style:
        case "numeral":
            cut(painter, _numeral(art.text, 1.42, 1.84), ink, body)
        case "pips":
            pips = QPainterPath()
            for place in _PIPS[int(art.text)]:
                row, column = divmod(int(place) - 1, 3)
                size = 0.34 if art.text == "1" else 0.235
                pips.addEllipse(QPointF(0.6 * (column - 1), 0.62 * (row - 1)), size, size)
            cut(painter, pips, art.colour or ink, body)
        case "eye":
            cut(painter, _eye(), art.colour, body)
        case "fudge":
            bars = QPainterPath()
            bars.setFillRule(Qt.FillRule.WindingFill)
            if art.text != "0":
                bars.addRoundedRect(QRectF(-0.7, -0.16, 1.4, 0.32), 0.08, 0.08)
            if art.text == "1":
                bars.addRoundedRect(QRectF(-0.16, -0.7, 0.32, 1.4), 0.08, 0.08)
            cut(painter, bars, ink, body)
        case "marker":
            _marker(painter, art, cut)
        case "chip":
            _chip(painter, art, body, cut)
        case "bonus":
            for _ in range(8):  # a poker chip's edge spots
                painter.fillRect(QRectF(-0.17, 0.79, 0.34, 0.16), with_opacity(ink, 0.85))
                painter.rotate(45)
            cut(painter, _numeral(art.text, 0.72, 1.24), ink, body)
        case _:
            if art.small != "d3":
                _ring(painter, 0.9, 0.04, with_opacity(ink, 0.6))
            if art.small:
                cut(painter, _numeral(art.text, 0.8, 1.3).translated(0, -0.17), ink, body)
                cut(painter, _lettering(art.small, 0.3, 0.95).translated(0, 0.55), ink, body)
            else:
                cut(painter, _lettering(art.text, 0.66, 1.4), ink, body)


def _marker(painter: QPainter, art: Art, cut: Cut) -> None:
    """Draw the marker die's studs and roundel, which set it apart even without colour."""
    studs = QPainterPath()
    for x in (-0.8, 0.8):
        for y in (-0.8, 0.8):
            studs.addEllipse(QPointF(x, y), 0.13, 0.13)
    painter.fillPath(studs, QColor("#1d1608"))
    _ring(painter, 0.4, 0.8, QColor(art.colour))
    _ring(painter, 0.8, 0.07, QColor("#1d1608"))
    ink = ink_on(art.colour)
    if art.text:
        lift = -0.19 if art.small else 0
        cut(painter, _numeral(art.text, 0.8, 1.15).translated(0, lift), ink, art.colour)
    if art.small:
        painter.fillPath(_lettering(art.small, 0.36, 0.8).translated(0, 0.48), QColor(ink))


@lru_cache(maxsize=4)
def _wood_grain(pixels: int) -> QImage:
    """Draw a chip's grain, as growth rings round a point off to one side."""
    y, x = np.mgrid[-1 : 1 : pixels * 1j, -1 : 1 : pixels * 1j]
    years = 34 * np.hypot(x + 2.2, 0.65 * (y - 0.9))
    dark = np.maximum(np.sin(years), 0) ** 2 * (0.22 + 0.1 * np.sin(years / 2.7))
    alpha = np.where(np.hypot(x, y) < 0.97, 255 * dark, 0).astype(np.uint32)
    brown = alpha << 24 | 0x6D4218
    return QImage(brown.data, pixels, pixels, QImage.Format.Format_ARGB32).copy()


def _chip(painter: QPainter, art: Art, body: str, cut: Cut) -> None:
    painter.drawImage(QRectF(-1, -1, 2, 2), _wood_grain(painter.device().width()))
    _ring(painter, 0.84, 0.13, QColor(art.colour))
    if art.text:
        cut(painter, _numeral(art.text, 0.78, 1.2), "#2c1605", body)


def _eye() -> QPainterPath:
    eye = QPainterPath(QPointF(-0.92, 0))
    eye.quadTo(0, -1.15, 0.92, 0)
    eye.quadTo(0, 1.15, -0.92, 0)
    eye.addEllipse(QPointF(), 0.14, 0.47)
    return eye


def _ring(painter: QPainter, radius: float, width: float, colour: QColor) -> None:
    ring = QPainterPath()  # filled, since a pen is many times slower at this scale
    for edge in (radius - width / 2, radius + width / 2):
        ring.addEllipse(QPointF(), edge, edge)
    painter.fillPath(ring, colour)


@lru_cache(maxsize=256)
def _lettering(text: str, height: float, width: float) -> QPainterPath:
    """The outline of a text: centred, as tall as asked, and narrowed if it is too wide."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)  # the font's strokes overlap
    path.addText(0, 0, font(100, "display"), text)
    box = path.boundingRect()
    tall = height / 72
    wide = min(tall, width / box.width())
    tall = min(tall, wide * 1.3)
    return QTransform.fromScale(wide, tall).map(path.translated(-box.center().x(), 35))


def _numeral(text: str, height: float, width: float) -> QPainterPath:
    if text not in ("6", "9"):
        return _lettering(text, height, width)
    path = _lettering(text, height * 0.92, width).translated(0, -0.1 * height)
    path.addRect(QRectF(-0.3 * height, 0.45 * height, 0.6 * height, 0.12 * height))
    return path


def _fill(painter: QPainter, path: QPainterPath, ink: str, body: str) -> None:
    painter.fillPath(path, QColor(ink))


def _cut(painter: QPainter, path: QPainterPath, ink: str, body: str) -> None:
    """Draw a shape as if cut into the face, with its far wall lit and its near wall in shade."""
    painter.fillPath(path.translated(0.025, 0.035), with_opacity(mix(body, "white", 0.7), 0.6))
    painter.fillPath(path.translated(-0.025, -0.035), with_opacity(mix(body, "black", 0.7), 0.7))
    painter.fillPath(path, QColor(ink))
