"""Rounded plates and cards, and the mixing of colours."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from dicetray.ui.style.theme import em, theme_of


@lru_cache(maxsize=256)  # not on QColor itself: reading its docstring takes PySide 30 ms
def _read_colour(name: str) -> QColor:
    return QColor(name)


def as_colour(colour: str | QColor) -> QColor:
    """A colour to paint with, which must not be changed: each name is read only once."""
    return _read_colour(colour) if isinstance(colour, str) else colour


def paint_plate(
    painter: QPainter,
    box: QRectF,
    radius: float,
    fill: str | QColor | None,
    edge: str | QColor | None = None,
    thickness: float = 1.0,
) -> None:
    """Paint a rounded rectangle."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else as_colour(fill))
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(as_colour(edge), thickness))
    painter.drawRoundedRect(box, radius, radius)


def paint_card(painter: QPainter, widget: QWidget) -> None:
    """Paint a widget's background as a card. Only its ends are paths, which are slow to fill."""
    theme, radius, box = theme_of(widget), round(0.7 * em(widget)), widget.rect()
    middle = box.adjusted(0, radius, 0, -radius)
    painter.fillRect(middle, QColor(theme.line))
    painter.fillRect(middle.adjusted(1, 0, -1, 0), QColor(theme.card))
    for top, edge in ((0, 0), (box.height() - 2 * radius, box.height() - radius)):
        painter.save()
        painter.setClipRect(0, edge, box.width(), radius)
        end = QRectF(0.5, top + 0.5, box.width() - 1, 2 * radius - 1)
        paint_plate(painter, end, radius, theme.card, theme.line)
        painter.restore()


def mix(one: str | QColor, other: str | QColor, share: float) -> QColor:
    """The colour that lies `share` of the way from one to the other."""
    a, b = QColor(one), QColor(other)
    return QColor.fromRgbF(
        a.redF() + (b.redF() - a.redF()) * share,
        a.greenF() + (b.greenF() - a.greenF()) * share,
        a.blueF() + (b.blueF() - a.blueF()) * share,
    )


def with_opacity(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
