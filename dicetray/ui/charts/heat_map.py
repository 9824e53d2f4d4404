"""A method's chance to win over every pair of DPs, or its difference from another method."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QLinearGradient, QPainter

from dicetray.mechanics import Contest
from dicetray.mechanics.contest.compare import GRID_DP
from dicetray.mechanics.words import percent, short_name
from dicetray.ui.charts.plot import Plot
from dicetray.ui.style.lettering import LEFT, RIGHT, paint_text
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, theme_of

Grid = list[list[Fraction]]
# Steadily lighter, so that it reads in grey too.
_CHANCE = ("#2a0a18", "#a3202f", "#d98a4e", "#efe0b8", "#fffdf4")
_DIFFERENCE = ("#12305e", "#4f86c6", "#f2efe6", "#e8a13c", "#b3560b")


def _points(gap: float) -> str:
    return f"{100 * gap:+.1f}".replace("-", "−")


class HeatMap(Plot):
    """A square of chances, a cell for each pair of DPs."""

    picked = Signal(int, int)

    def __init__(self) -> None:
        self.grids: Sequence[Grid] = ()
        self._contest, self._reach = Contest(1, 1), 1.0
        super().__init__("Heat map")
        self.image = pg.ImageItem(axisOrder="row-major")
        self.addItem(self.image)

    def display(self, grids: Sequence[Grid], contest: Contest) -> None:
        """Show one grid, or the difference between two. With none, they are being worked out."""
        if list(map(id, grids)) != list(map(id, self.grids)) and grids:
            chances = np.array(grids, dtype=float)
            values = chances[0] - chances[1:].sum(axis=0)
            self._reach = float(np.abs(values).max()) or 0.01
            levels = (-self._reach, self._reach) if len(grids) > 1 else (0, 1)
            colours = pg.ColorMap(None, _DIFFERENCE if len(grids) > 1 else _CHANCE)
            self.image.setImage(values[::-1], levels=levels, lut=colours.getLookupTable(nPts=256))
        self.grids, self._contest = grids, contest
        self.setAccessibleDescription(self._reading())
        self.arrange()

    def square(self) -> QRectF:
        unit = em(self)
        side = min(self.width() - 6.6 * unit, self.height() - 4.3 * unit)
        return QRectF((self.width() - side) / 2 - 0.4 * unit, 2 * unit, side, side)

    def cell(self, a: int, b: int) -> QRectF:
        square = self.square()
        side = square.width() / GRID_DP
        return QRectF(square.left() + (b - 1) * side, square.bottom() - a * side, side, side)

    def arrange(self) -> None:
        if self.grids:
            self.image.setRect(self.square())
        self.image.setVisible(bool(self.grids))
        self.viewport().update()

    def handle_tap(self, at: QPointF) -> None:
        square = self.square()
        if square.contains(at):
            shares = (square.bottom() - at.y(), at.x() - square.left())
            self.picked.emit(*(min(GRID_DP, 1 + int(GRID_DP * n / square.width())) for n in shares))

    def annotate(self, painter: QPainter) -> None:
        theme, unit, square, contest = theme_of(self), em(self), self.square(), self._contest
        size = 0.8 * unit
        paint_text(
            painter,
            QRectF(unit / 2, 0, self.width() - unit, 2 * unit),
            self._reading(),
            unit,
            theme.ink,
            "bold",
            shrink=0.7,
        )
        if not self.grids:
            return
        for dp in (1, 10, 20, 30):
            beside, under = self.cell(dp, 1), self.cell(1, dp)
            paint_text(
                painter,
                QRectF(square.left() - 1.8 * unit, beside.top(), 1.5 * unit, beside.height()),
                str(dp),
                size,
                theme.muted,
                align=RIGHT,
            )
            paint_text(
                painter,
                QRectF(under.center().x() - unit, square.bottom(), 2 * unit, 1.1 * unit),
                str(dp),
                size,
                theme.muted,
            )
        a, b = (f"{short_name(name)}'s DP" for name in contest.names)
        paint_text(
            painter,
            QRectF(square.left(), square.bottom() + unit, square.width(), unit),
            b,
            size,
            theme.muted,
        )
        painter.rotate(-90)
        paint_text(
            painter,
            QRectF(-square.bottom(), square.left() - 2.5 * unit, square.height(), unit),
            a,
            size,
            theme.muted,
        )
        painter.rotate(90)
        if max(contest.dps) <= GRID_DP:
            for colour, width in (("black", unit / 4), ("white", unit / 9)):
                paint_plate(
                    painter, self.cell(*contest.dps).adjusted(-2, -2, 2, 2), 2, None, colour, width
                )
        self._draw_key(
            painter, QRectF(square.right() + 0.4 * unit, square.top(), 0.5 * unit, square.height())
        )

    def _draw_key(self, painter: QPainter, key: QRectF) -> None:
        unit, differing = em(self), len(self.grids) > 1
        ramp = QLinearGradient(key.bottomLeft(), key.topLeft())
        for step, colour in enumerate(_DIFFERENCE if differing else _CHANCE):
            ramp.setColorAt(step / 4, colour)
        painter.fillRect(key, ramp)
        ends = (
            (_points(self._reach), "0", _points(-self._reach))
            if differing
            else ("100%", "50%", "0%")
        )
        for step, text in enumerate(ends):
            box = QRectF(
                key.right() + unit / 5,
                key.top() + step * (key.height() - unit) / 2,
                2.5 * unit,
                unit,
            )
            paint_text(painter, box, text, 0.8 * unit, theme_of(self).muted, align=LEFT)

    def _reading(self) -> str:
        a, b = self._contest.dps
        if not self.grids:
            return self.waiting
        if max(a, b) > GRID_DP:
            return "Tap a cell to load that contest"
        first, *other = (grid[a - 1][b - 1] for grid in self.grids)
        gap = f", {_points(float(first - other[0]))} points" if other else ""
        return f"{a} v {b} wins {percent(first, 1)}{gap}"
