"""The live bars: labelled, gliding to new heights, with the rolled outcome marked."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSignalBlocker, QVariantAnimation, Signal
from PySide6.QtGui import QPainter

from dicetray.mechanics.forecast import Bar, View
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.words import percent
from dicetray.ui.charts.bar_layout import TYPE, BarLayout, lay_out_bars
from dicetray.ui.charts.plot import Plot
from dicetray.ui.style.lettering import LEFT, RIGHT, paint_text, text_width
from dicetray.ui.style.shapes import paint_plate, with_opacity
from dicetray.ui.style.theme import em, theme_of

_GLIDE_MS = 160
_HEAD_START = 0.3  # so that the very first frame already moves


class Bars(Plot):
    """The chart of one forecast, in which a bar can be tapped."""

    CARD = False
    picked = Signal(object)

    def __init__(self) -> None:
        self.shown: Sequence[Bar] = ()
        self.marks: dict[int, int] = {}  # how many results each marked bar holds
        self.slots = BarLayout([], [], lying=False)
        self.ruler = False  # whether the bars are only a thin strip of numbers, with no chances
        self._view: View = "exactly"
        self._side_colours: Mapping[str, str] = {}
        self._foes: frozenset[str] = frozenset()
        self._from: list[float] = []
        self._to: list[float] = []
        self._chances: list[str] = []
        self._boxes: list[QRectF] = []
        self._share = 1.0
        super().__init__("Odds chart")
        self._glide = QVariantAnimation(self, duration=_GLIDE_MS)
        self._glide.setStartValue(_HEAD_START)
        self._glide.setEndValue(1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._move)

    def display(
        self,
        bars: Sequence[Bar],
        view: View,
        colours: Mapping[str, str],
        rolled: Sequence[Outcome],
        glide: bool,
        foes: frozenset[str] = frozenset(),
    ) -> None:
        self._foes = foes
        held = (n for one in rolled for n, bar in enumerate(bars) if one in bar.outcomes)
        were_marked, self.marks = self.marks, dict(Counter(held))
        if (bars, view, colours) == (self.shown, self._view, self._side_colours):
            if self.marks != were_marked:
                self.viewport().update()
            return
        was = {bar.words: share for bar, share in zip(self.shown, self._shares(), strict=True)}
        heights = [float(bar.height(view)) for bar in bars]
        tallest = max(heights, default=0) or 1
        self._glide.stop()
        self.shown, self._view, self._side_colours = bars, view, colours
        self._from = [was.get(bar.words, 0.0) for bar in bars]
        self._to = [height / tallest for height in heights]
        self._chances = ["" if self.ruler else percent(bar.height(view)) for bar in bars]
        self._share = _HEAD_START if glide and was else 1.0
        self.arrange()
        if glide and was:
            with QSignalBlocker(self._glide):  # its first step has just been taken
                self._glide.start()

    @property
    def gliding(self) -> bool:
        return self._share < 1

    def arrange(self) -> None:
        self.slots = lay_out_bars(self.shown, QRectF(self.rect()), em(self), self.ruler)
        self._move(self._share)

    def handle_tap(self, at: QPointF) -> None:
        def distance(place: int) -> float:
            away = self.slots.wholes[place].center() - at
            return abs(away.x()) + abs(away.y()) * self.slots.lying

        if self.shown:
            self.picked.emit(self.shown[min(range(len(self.shown)), key=distance)])

    def annotate(self, painter: QPainter) -> None:
        theme, unit, boxes = theme_of(self), em(self), self._boxes
        for place, results in self.marks.items():
            whole = self.slots.wholes[place]
            fill, edge = theme.mark(self.shown[place].side in self._foes)
            paint_plate(painter, whole, unit / 5, with_opacity(fill, 0.25), edge, unit / 9)
            paint_plate(painter, boxes[place], 0, fill, edge)
            if results > 1:
                tag = QRectF(whole.left(), whole.bottom() - unit, whole.width(), unit)
                paint_plate(painter, tag, unit / 5, theme.ink)
                paint_text(painter, tag, f"×{results}", 0.8 * unit, theme.card, "bold", shrink=0.5)
        if self.slots.lying:
            self._label_lying(painter, boxes)
        elif self.shown:
            self._label_standing(painter, boxes)

    def _label_lying(self, painter: QPainter, boxes: list[QRectF]) -> None:
        ink, unit = theme_of(self).ink, em(self)
        for place, (whole, box) in enumerate(zip(self.slots.wholes, boxes, strict=True)):
            size = min(0.95 * unit, 0.85 * whole.height())
            before, after = QRectF(whole), QRectF(whole)
            before.setRight(box.left() - unit / 4)
            after.setLeft(box.right() + unit / 5)
            paint_text(
                painter, before, self.shown[place].label, size, ink, align=RIGHT, shrink=0.85
            )
            paint_text(painter, after, self._chances[place], size, ink, "bold", LEFT, 0.7)

    def _label_standing(self, painter: QPainter, boxes: list[QRectF]) -> None:
        """Label upright bars while there is room: the rolled one first, and then the tallest."""
        theme, unit = theme_of(self), em(self)
        size, chances = TYPE * unit, self._chances
        widths, whole_width = [whole.width() for whole in self.slots.wholes], self.width()
        widest = max(widths)
        if widest < text_width("00%", size):
            chances = ["" if text == "<1%" else text.rstrip("%") for text in chances]
        order = sorted(range(len(boxes)), key=lambda n: (n not in self.marks, -self._to[n]))
        taken = list(boxes) if widths[order[0]] < 0.7 * unit else []
        for place in order:
            if widths[place] < widest / 2 and place not in self.marks:
                continue
            box, colour = boxes[place], theme.ink if place in self.marks else theme.muted
            middle = box.center().x()
            for text, top, tone, style in (
                (chances[place], box.top() - 1.15 * unit, theme.ink, "bold"),
                (self.shown[place].label, box.bottom() + 0.1 * unit, colour, "text"),
            ):
                if not text:
                    continue
                air = (0.7 if text[-1:].isdigit() and len(text) > 3 else 0.2) * unit
                width = min(text_width(text, size, style) + air, 5.5 * unit)
                left = min(max(0, middle - width / 2), whole_width - width)
                room = QRectF(left, top, width, 1.05 * unit)
                if not any(map(room.intersects, taken)):
                    taken.append(room)
                    paint_text(painter, room, text, size, tone, style)

    def _shares(self) -> list[float]:
        pairs = zip(self._from, self._to, strict=True)
        return [old + (new - old) * self._share for old, new in pairs]

    def _move(self, share: float) -> None:
        self._share = share
        self._boxes = [self.slots.bar(place, its) for place, its in enumerate(self._shares())]
        self.set_bars(self._boxes, [self._side_colours[bar.side] for bar in self.shown])
