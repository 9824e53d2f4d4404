"""The odds beside the tray: a headline, the bars, and notes."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.mechanics.forecast import Bar, Figure, Forecast, View, in_words
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.words import clip, percent
from dicetray.ui.charts.flat import is_flat, telling_chance
from dicetray.ui.style.lettering import CENTRE, LEFT, RIGHT, paint_paragraph, paint_text, text_width
from dicetray.ui.style.shapes import paint_card, paint_plate
from dicetray.ui.style.theme import em, tap_size, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, mark_as_menu

if TYPE_CHECKING:
    from dicetray.ui.charts.bars import Bars
    from dicetray.ui.charts.part_charts import PartCharts

_VIEWS: dict[View, str] = {"exactly": "Exactly", "at-least": "At least", "at-most": "At most"}
_HEAD, _LINE, _RULER = 4.3, 1.25, 2.2  # heights, in ems
_READING = 28  # characters of a bar's words that leave room for its chance
_LOW = 13  # in ems; below this, the headline shrinks and the notes give way to the bars


@guarded
class OddsPane(QWidget):
    """A card that shows one forecast, or says why there is none.

    When the bars have nothing to say, a large chance takes their room. Equal bars stay as a thin
    ruler under it, where a target can still be tapped.
    """

    picked = Signal(object)  # the `Bar` that was tapped
    viewed = Signal(str)  # the `View` that was asked for

    def __init__(self, controls: bool) -> None:
        super().__init__()
        self.setAccessibleName("Odds")
        self.forecast: Forecast | None = None
        self.message = ""
        self.chart: Bars | None = None
        self.parts: PartCharts | None = None  # in place of the chart, for a list
        self.rolled: Outcome | None = None
        self._marks: Sequence[Sequence[Outcome]] = [()]
        self.large: Sequence[Figure] = ()  # the figures in place of a flat chart
        self._controls, self._glide = controls, False
        self._offers_views = controls
        self._view: View = "exactly"
        self._side_colours: Mapping[str, str] = {}
        self._foes: frozenset[str] = frozenset()
        self._asked: object = None
        self._reading = self._last = ""
        self.view_button = mark_as_menu(
            Button("", self.next_view, name="What the bars show", look="quiet", ems=5.6)
        )
        self.view_button.setParent(self)
        self.view_button.hide()

    def load_chart(self) -> None:
        """Make the chart. That waits until after the first paint, as pyqtgraph is slow to load."""
        from dicetray.ui.charts.bars import Bars

        if not self.chart:
            self.chart = Bars()
            self.chart.setParent(self)
            self.chart.picked.connect(self._pick)
            self._show()

    def display(
        self,
        answer: Forecast | str,
        view: View,
        colours: Mapping[str, str],
        rolled: Outcome | None,
        glide: bool,
        marks: Sequence[Sequence[Outcome]] = (),
        foes: frozenset[str] = frozenset(),
    ) -> None:
        """Show a forecast, or why there is none. `marks` are each chart's results."""
        same = answer is self.forecast if self.forecast else answer == self.message
        if same and (view, colours, rolled, marks, foes) == self._asked:
            return
        self._asked, self._foes = (view, colours, rolled, marks, foes), foes
        self._marks = marks or [() if rolled is None else (rolled,)]
        self.forecast = answer if isinstance(answer, Forecast) else None
        self.message = "" if isinstance(answer, Forecast) else answer
        self._view = view if view in _useful_views(self.forecast) else "exactly"
        self.large = _large_figures(self.forecast, self._view, self._marks[0])
        self._side_colours, self.rolled, self._glide, self._reading = colours, rolled, glide, ""
        if self.forecast and not self.forecast.others and len(self._marks[0]) == 1:
            held = (bar for bar in self.forecast.bars if self._marks[0][0] in bar.outcomes)
            self._reading = "".join(f"Rolled: {_reading(bar)}" for bar in held)
        words = in_words(self.forecast) if self.forecast else [self.message]
        self.setAccessibleDescription("\n".join(words))
        self._show()

    def _show(self) -> None:
        forecast = self.forecast
        choice = self._offers_views and len(_useful_views(forecast)) > 1
        self.view_button.display(_VIEWS[self._view]).setVisible(choice and not self._is_low())
        if self.chart:
            self._show_parts(forecast if forecast and forecast.others else None)
            bars = forecast.bars if forecast and not forecast.others else ()
            self.chart.setVisible(len(bars) > 1)
            self.chart.ruler = bool(self.large)
            self.chart.display(
                bars, self._view, self._side_colours, self._marks[0], self._glide, self._foes
            )
        self._place()
        self.update()

    def _show_parts(self, forecast: Forecast | None) -> None:
        from dicetray.ui.charts.part_charts import PartCharts

        if forecast and not self.parts:
            self.parts = PartCharts(self._pick, self._read, self._controls)
            self.parts.setParent(self)
            self.view_button.raise_()
        if self.parts:
            self.parts.setVisible(bool(forecast))
            charts = (forecast, *forecast.others) if forecast else ()
            self.parts.display(charts, self._view, self._side_colours, self._marks)

    def offer_views(self, wanted: bool) -> None:
        """Say whether there may be a button for what the bars show."""
        if wanted != self._offers_views:
            self._offers_views = wanted
            self._show()

    def next_view(self) -> None:
        views = _useful_views(self.forecast)
        self.viewed.emit(views[(views.index(self._view) + 1) % len(views)])

    def step(self, way: int) -> None:
        """Pick the next bar to the left or right, as a tap would."""
        if self.forecast and (bars := self.forecast.bars) and self.isVisible():
            words = [bar.words for bar in bars]
            place = words.index(self._last) + way if self._last in words else len(bars) // 2
            if 0 <= place < len(bars):
                self._pick(bars[place])

    def _pick(self, bar: Bar) -> None:
        self._last = bar.words
        self._read(bar)
        self.picked.emit(bar)

    def _read(self, bar: Bar) -> None:
        self._reading = _reading(bar)
        self.update()

    def _is_low(self) -> bool:
        return self.height() < _LOW * em(self)

    def _headline_height(self) -> float:
        return (0.75 if self._is_low() else 1) * _HEAD * em(self)

    def _foot(self) -> QRectF:
        unit = em(self)
        used = not self.view_button.isHidden() or bool(self.forecast and self.forecast.notes)
        tall = tap_size(self) * (used and not self._is_low())
        return QRectF(
            0.7 * unit, self.height() - tall - 0.2 * unit, self.width() - 1.4 * unit, tall
        )

    def _place(self) -> None:
        unit, foot, size = em(self), self._foot(), self.view_button.sizeHint()
        left = self.width() - size.width() - unit // 5
        self.view_button.setGeometry(left, round(foot.top()), size.width(), size.height())
        if self.parts:
            third = unit // 3
            self.parts.setGeometry(third, third, self.width() - 2 * third, int(foot.top()) - third)
        if self.chart:
            bottom = round(foot.top() - _LINE * unit)
            top = round(bottom - _RULER * unit if self.large else self._headline_height())
            self.chart.setGeometry(unit // 3, top, self.width() - 2 * (unit // 3), bottom - top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit, forecast = theme_of(self), em(self), self.forecast
        whole = QRectF(self.rect())
        with QPainter(self) as painter:
            paint_card(painter, self)
            if not forecast:
                paint_paragraph(
                    painter,
                    whole.adjusted(unit, 0, -unit, 0),
                    self.message,
                    1.05 * unit,
                    theme.muted,
                )
                return
            foot = self._foot()
            if forecast.others:
                foot.setRight(self.view_button.x())
                paint_text(painter, foot, self._reading, 0.84 * unit, theme.accent, align=LEFT)
                return
            axis = QRectF(foot.left(), foot.top() - _LINE * unit, foot.width(), _LINE * unit)
            if self.large:
                self._paint_large(painter, axis.top() - _RULER * unit * (len(forecast.bars) > 1))
            else:
                self._paint_headline(painter, forecast)
            colour = theme.ink if self._reading else theme.muted
            paint_text(painter, axis, self._reading or forecast.axis, unit, colour, shrink=0.7)
            if self.view_button.isVisible():
                foot.setRight(self.view_button.x())
            widest = max((text_width(note, unit) for note in forecast.notes), default=1)
            size = max(0.7 * unit, int(unit * min(1.1, 0.97 * foot.width() / widest)))
            for place, note in enumerate(forecast.notes if foot.height() else ()):
                drop = (place - (len(forecast.notes) - 1) / 2) * _LINE * unit
                line = foot.translated(0, drop)
                paint_text(painter, line, note, size, theme.ink, align=LEFT)

    def _paint_large(self, painter: QPainter, room: float) -> None:
        """Write the large figures side by side, in the middle of the top `room` pixels."""
        unit, ink = em(self), theme_of(self).ink
        width = (self.width() - 1.2 * unit) / len(self.large)
        widest = max(text_width(figure.text, 100, "display") for figure in self.large) / 100
        size = int(max(unit, min(0.88 * width / max(widest, 1), room - 2.6 * unit, 6 * unit)))
        top = max(0.3 * unit, (room - 1.15 * size - 1.3 * unit) / 2)
        for place, figure in enumerate(self.large):
            label = QRectF(0.6 * unit + place * width, top, width, 1.5 * unit)
            paint_text(painter, label, figure.label, 1.25 * unit, ink, "bold", shrink=0.65)
            number = QRectF(label.left(), label.bottom(), width, 1.1 * size)
            paint_text(painter, number, figure.text, size, ink, "display", shrink=0.35)

    def _paint_headline(self, painter: QPainter, forecast: Forecast) -> None:
        unit, ink, figures = em(self), theme_of(self).ink, forecast.headline
        width = (self.width() - 1.6 * unit) / len(figures)
        for place, figure in enumerate(figures):
            align = LEFT if not place else RIGHT if place == len(figures) - 1 else CENTRE
            box = QRectF(0.8 * unit + place * width, 0.45 * unit, width, 1.2 * unit)
            label = box
            if len({each.side for each in figures}) > 1:  # a key to the bars' colours
                left = box.right() - 0.7 * unit if place else box.left()
                dot = QRectF(left, box.top() + 0.28 * unit, 0.7 * unit, 0.7 * unit)
                paint_plate(
                    painter, dot, unit, self._side_colours[figure.side], theme_of(self).muted
                )
                label = box.adjusted(0 if place else unit, 0, -unit if place else 0, 0)
            paint_text(painter, label, figure.label, unit, ink, "bold", align, 0.85)
            box = QRectF(box.left(), box.bottom(), width, self._headline_height() - 1.6 * unit)
            paint_text(painter, box, figure.text, 0.94 * box.height(), ink, "display", align, 0.35)


def _useful_views(forecast: Forecast | None) -> tuple[View, ...]:
    """The views to offer. Running chances say nothing new unless there are more than two bars."""
    charts = (forecast, *forecast.others) if forecast else ()
    return forecast.views if forecast and any(len(one.bars) > 2 for one in charts) else ("exactly",)


def _large_figures(
    forecast: Forecast | None, view: View, rolled: Sequence[Outcome]
) -> Sequence[Figure]:
    """The figures that take the place of a flat chart; none if the bars have something to say."""
    if not forecast or forecast.others or not is_flat(forecast.bars, view):
        return ()
    has_target = len({bar.side for bar in forecast.bars}) > 1
    if has_target or len(forecast.bars) == 1 or len(forecast.headline) == 1:
        return forecast.headline
    return [telling_chance(forecast.bars, rolled[0] if len(rolled) == 1 else None)]


def _reading(bar: Bar) -> str:
    """The line under the chart for a bar that was rolled or tapped."""
    words = f"{clip(bar.words, _READING)}, {percent(bar.chance)}"
    if len(bar.outcomes) == 1 and bar.at_least is not None and bar.chance < bar.at_least < 1:
        return f"{words} · {bar.label} or more {percent(bar.at_least)}"
    return words
