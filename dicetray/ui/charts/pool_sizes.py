"""A house rule against the way that it replaces, by the size of the pool."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dicetray.mechanics.contest.compare import by_pool_size
from dicetray.mechanics.words import percent
from dicetray.ui.charts.plot import Plot
from dicetray.ui.style.lettering import LEFT, paint_text, text_width
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, theme_of

_SIZES = range(1, 9)
_OLD_WAY = "#5f7482"


class PoolSizes(Plot):
    """Pairs of bars. `series` names two of `by_pool_size`'s chances, the house rule first."""

    def __init__(self, title: str, series: dict[str, str]) -> None:
        self._title, self._labels = title, list(series.values())
        self.chances = [by_pool_size(size)[key] for size in _SIZES for key in series]
        super().__init__(title)
        words = (
            f"{self._labels[n % 2]}, pool of {_SIZES[n // 2]}: {percent(chance, 1)}"
            for n, chance in enumerate(self.chances)
        )
        self.setAccessibleDescription("\n".join(words))

    def arrange(self) -> None:
        self.set_bars(self._boxes(), [theme_of(self).accent, _OLD_WAY] * len(_SIZES))

    def annotate(self, painter: QPainter) -> None:
        theme, unit, boxes = theme_of(self), em(self), self._boxes()
        line = QRectF(0.8 * unit, 0.3 * unit, self.width() - 1.6 * unit, 1.6 * unit)
        paint_text(painter, line, self._title, 1.1 * unit, theme.ink, "display", LEFT, 0.7)
        line.translate(0, 1.5 * unit)
        for label, colour in zip(self._labels, (theme.accent, _OLD_WAY), strict=True):
            paint_plate(
                painter,
                QRectF(line.left(), line.center().y() - 0.35 * unit, 0.7 * unit, 0.7 * unit),
                2,
                colour,
            )
            paint_text(
                painter, line.adjusted(unit, 0, 0, 0), label, 0.9 * unit, theme.ink, align=LEFT
            )
            line.setLeft(line.left() + text_width(label, 0.9 * unit) + 2 * unit)
        for box, chance in zip(boxes, self.chances, strict=True):
            above = QRectF(box.left() - 2, box.top() - 1.1 * unit, box.width() + 4, unit)
            paint_text(painter, above, percent(chance), 0.8 * unit, theme.ink, "bold", shrink=0.6)
        for size, box in zip(_SIZES, boxes[::2], strict=True):
            under = QRectF(box.left(), box.bottom(), 2 * box.width(), 1.3 * unit)
            paint_text(painter, under, str(size), 0.9 * unit, theme.muted)
        axis = QRectF(0, self.height() - 1.3 * unit, self.width(), unit)
        paint_text(painter, axis, "dice in the pool", 0.8 * unit, theme.muted)

    def _boxes(self) -> list[QRectF]:
        unit, tallest = em(self), max(self.chances)
        pitch, base = (self.width() - 1.2 * unit) / len(_SIZES), self.height() - 2.5 * unit
        return [
            QRectF(0.8 * unit + pitch * (n // 2 + 0.43 * (n % 2)), base - tall, 0.41 * pitch, tall)
            for n, tall in enumerate(
                (base - 4.8 * unit) * float(chance / tallest) for chance in self.chances
            )
        ]
