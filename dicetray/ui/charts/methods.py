"""The five methods as a table, each with its bars on one shared scale."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dicetray.mechanics import Contest
from dicetray.mechanics.contest.compare import COLUMNS, Comparison
from dicetray.mechanics.contest.contest import METHODS
from dicetray.mechanics.words import percent, short_name
from dicetray.ui.charts.plot import Plot
from dicetray.ui.style.lettering import LEFT, RIGHT, paint_text
from dicetray.ui.style.side_colours import SideColours
from dicetray.ui.style.theme import em, theme_of

_NAME, _CELL, _HEAD, _FOOT = 6.2, 3.3, 2.0, 1.4  # in ems


class Methods(Plot):
    """A row of bars and figures for each method."""

    def __init__(self) -> None:
        self.rows: Sequence[Comparison] = ()
        self._contest, self._side_colours = Contest(1, 1), SideColours()
        super().__init__("The five methods")

    def display(self, rows: Sequence[Comparison], contest: Contest, colours: SideColours) -> None:
        self.rows, self._contest, self._side_colours = rows, contest, colours
        lines = (
            f"{METHODS[row.contest.method].label}: "
            + ", ".join(f"{name} {cell}" for name, cell in zip(COLUMNS, row.cells(), strict=True))
            for row in rows
        )
        self.setAccessibleDescription("\n".join(lines))
        self.arrange()

    def arrange(self) -> None:
        boxes, colours = [], []
        most, least, tallest = self._scale()
        for place, row in enumerate(self.rows):
            band = self._band(place)
            pitch = band.width() / (most - least + 1)
            for successes, chance in row.odds.items():
                tall = 0.88 * band.height() * float(chance) / float(tallest)
                left = band.left() + (most - successes) * pitch
                boxes.append(QRectF(left, band.bottom() - tall, 0.78 * pitch, tall))
                colours.append(
                    self._side_colours["a" if successes > 0 else "b" if successes else "aside"]
                )
        self.set_bars(boxes, colours)

    def annotate(self, painter: QPainter) -> None:
        theme, unit, contest = theme_of(self), em(self), self._contest
        if not self.rows:
            paint_text(painter, QRectF(self.rect()), self.waiting, unit, theme.muted)
            return
        bars, (a, b) = self._band(0), map(short_name, contest.names)
        title = QRectF(0.7 * unit, 0, bars.right() - 0.7 * unit, _HEAD * unit)
        paint_text(
            painter,
            title,
            f"{a} {contest.a} against {b} {contest.b}",
            1.1 * unit,
            theme.ink,
            "display",
            LEFT,
            0.7,
        )
        for column, name in enumerate(COLUMNS):
            cell = QRectF(bars.right() + column * _CELL * unit, 0, _CELL * unit, _HEAD * unit)
            lines = name.split() if len(name) > 7 else [name]
            for level, word in enumerate(lines):
                line = cell.translated(0, (level - (len(lines) - 1) / 2) * 0.8 * unit)
                paint_text(painter, line, word, 0.8 * unit, theme.muted, align=RIGHT)
        for place, row in enumerate(self.rows):
            band, chosen = self._band(place), row.contest.method == contest.method
            painter.fillRect(
                QRectF(0.7 * unit, band.bottom() + 1, self.width() - 1.4 * unit, 1), theme.line
            )
            label = QRectF(0.7 * unit, band.top(), (_NAME - 0.7) * unit, band.height())
            paint_text(
                painter,
                label,
                METHODS[row.contest.method].label,
                unit,
                theme.accent if chosen else theme.ink,
                "bold",
                LEFT,
                0.8,
            )
            for column, text in enumerate(row.cells()):
                cell = QRectF(
                    band.right() + column * _CELL * unit, band.top(), _CELL * unit, band.height()
                )
                paint_text(
                    painter,
                    cell,
                    text,
                    0.95 * unit,
                    theme.ink,
                    "text" if column else "bold",
                    RIGHT,
                    0.8,
                )
        most, least, tallest = self._scale()
        foot = QRectF(bars.left(), self.height() - _FOOT * unit, bars.width(), _FOOT * unit)
        paint_text(painter, foot, f"wins by {most}", 0.8 * unit, theme.muted, align=LEFT)
        paint_text(painter, foot, f"loses by {-least}", 0.8 * unit, theme.muted, align=RIGHT)
        foot = QRectF(foot.right(), foot.top(), len(COLUMNS) * _CELL * unit, foot.height())
        paint_text(
            painter,
            foot,
            f"one scale: the tallest bar is {percent(tallest)}",
            0.8 * unit,
            theme.muted,
            align=RIGHT,
        )

    def _scale(self) -> tuple[int, int, Fraction]:
        """The best and worst outcomes of any method, and the largest chance."""
        outcomes = [successes for row in self.rows for successes in row.odds]
        tallest = max((max(row.odds.values()) for row in self.rows), default=Fraction(1))
        return max(outcomes, default=0), min(outcomes, default=0), tallest

    def _band(self, place: int) -> QRectF:
        unit = em(self)
        tall = (self.height() - (_HEAD + _FOOT) * unit) / len(METHODS)
        width = self.width() - (_NAME + len(COLUMNS) * _CELL + 0.7) * unit
        return QRectF(_NAME * unit, _HEAD * unit + place * tall, width, tall - 2)
