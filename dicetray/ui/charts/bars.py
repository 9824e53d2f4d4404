"""The live bars: labelled, gliding to new heights, with the rolled outcome marked."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation, Signal
from PySide6.QtGui import QPainter

from dicetray.mechanics.forecast import Bar, View
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.words import percent
from dicetray.ui.cast import Cast
from dicetray.ui.charts.plot import Plot
from dicetray.ui.theme import RIGHT, em, faded, plate, text_width, theme_of, write

_GLIDE_MS = 160
_TYPE = 0.84  # in ems


class Bars(Plot):
    picked = Signal(object)

    def __init__(self) -> None:
        self.shown: Sequence[Bar] = ()
        self.marked: int | None = None
        self._view: View = "exactly"
        self._cast: Cast = {}
        self._from: list[float] = []
        self._to: list[float] = []
        self._share = 1.0
        super().__init__("Odds chart")
        self._glide = QVariantAnimation(self, startValue=0.25, endValue=1.0, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._move)

    def display(
        self, bars: Sequence[Bar], view: View, cast: Cast, rolled: Outcome | None, glide: bool
    ) -> None:
        self.marked = (
            next((n for n, bar in enumerate(bars) if rolled in bar.outcomes), None)
            if rolled is not None
            else None
        )
        if (bars, view, cast) == (self.shown, self._view, self._cast):
            self.viewport().update()
            return
        was = {bar.words: height for bar, height in zip(self.shown, self._heights(), strict=True)}
        heights = [float(bar.height(view)) for bar in bars]
        tallest = max(heights, default=0) or 1
        self.shown, self._view, self._cast = bars, view, cast
        self._from = [was.get(bar.words, 0.0) for bar in bars]
        self._to = [height / tallest for height in heights]
        self._glide.stop()
        if glide and was:
            self._glide.start()
        self._move(0.25 if glide and was else 1.0)

    def box(self, place: int) -> QRectF:
        """The whole column of a bar."""
        unit = em(self)
        pitch = min((self.width() - unit / 2) / len(self.shown), 6 * unit)
        left = (self.width() - pitch * len(self.shown)) / 2
        foot = 4.2 * unit if self._sideways(pitch) else 1.3 * unit
        return QRectF(left + place * pitch, 1.3 * unit, pitch, self.height() - 1.3 * unit - foot)

    def arrange(self) -> None:
        self.set_bars(self._boxes(), [self._cast[bar.side] for bar in self.shown])

    def touched(self, at: QPointF) -> None:
        if self.shown:
            first = self.box(0)
            place = int((at.x() - first.left()) // first.width())
            self.picked.emit(self.shown[min(max(place, 0), len(self.shown) - 1)])

    def annotate(self, painter: QPainter) -> None:
        if not self.shown:
            return
        theme, unit, boxes = theme_of(self), em(self), self._boxes()
        first, size = self.box(0), _TYPE * unit
        pitch = first.width()
        if self.marked is not None:
            whole = self.box(self.marked).adjusted(0, -1.25 * unit, 0, 0)
            plate(painter, whole, unit / 5, faded(theme.accent, 0.2), theme.accent, unit / 12)
            plate(painter, boxes[self.marked], 0, theme.accent)
        chances = [percent(bar.height(self._view)) for bar in self.shown]
        if pitch < text_width("00%", size):
            chances = ["" if text == "<1%" else text.rstrip("%") for text in chances]
        labels = [bar.label for bar in self.shown]
        for place, width in self._spaced(chances, pitch, size):
            above = QRectF(
                boxes[place].center().x() - width / 2,
                boxes[place].top() - 1.2 * unit,
                width,
                1.2 * unit,
            )
            write(painter, above, chances[place], size, theme.ink, "bold", shrink=0.8)
        if self._sideways(pitch):
            painter.rotate(-90)
            for place in range(0, len(labels), ceil(size / pitch)):
                along = QRectF(
                    -self.height(), boxes[place].left(), 3.9 * unit, boxes[place].width()
                )
                write(painter, along, labels[place], size, theme.muted, align=RIGHT, shrink=0.85)
            painter.rotate(90)
            return
        for place, width in self._spaced(labels, pitch, size):
            left = min(max(0, boxes[place].center().x() - width / 2), self.width() - width)
            colour = theme.accent if place == self.marked else theme.muted
            write(
                painter,
                QRectF(left, first.bottom(), width, 1.3 * unit),
                labels[place],
                size,
                colour,
                shrink=0.8,
            )

    def _spaced(self, texts: list[str], pitch: float, size: float) -> list[tuple[int, float]]:
        """Which labels have room, and how much. The rolled or the tallest bar always has one."""
        widest = max(text_width(text, size) for text in texts)
        every = 1 if self._named() else max(1, ceil(0.92 * widest / pitch + 0.12))
        anchor = self._to.index(max(self._to)) if self.marked is None else self.marked
        width = min(every * pitch, widest + size)
        return [(place, width) for place in range(anchor % every, len(texts), every)]

    def _named(self) -> bool:
        return len(self.shown) < 6 or any(bar.label[:1].isalpha() for bar in self.shown[1:])

    def _sideways(self, pitch: float) -> bool:
        return self._named() and len(self.shown) > 6 and pitch < 3.2 * em(self)

    def _heights(self) -> list[float]:
        return [
            old + (new - old) * self._share for old, new in zip(self._from, self._to, strict=True)
        ]

    def _boxes(self) -> list[QRectF]:
        if not self.shown:
            return []
        first = self.box(0)
        pitch, gap = first.width(), max(1.0, first.width() / 10)
        return [
            QRectF(first.left() + n * pitch + gap, first.bottom() - tall, pitch - 2 * gap, tall)
            for n, tall in enumerate(share * first.height() for share in self._heights())
        ]

    def _move(self, share: float) -> None:
        self._share = share
        self.arrange()
