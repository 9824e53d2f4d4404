"""The charts of a list of rolls: one for each part, as many to a page as there is room for."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.mechanics.forecast import Bar, Forecast, View
from dicetray.mechanics.odds import Outcome
from dicetray.ui.charts.bars import Bars
from dicetray.ui.style.lettering import LEFT, RIGHT, paint_paragraph, paint_text
from dicetray.ui.style.theme import em, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button

_HEAD, _LEAST = 1.4, 5.2  # in ems: a chart's heading, and the whole of it
_MOST = 4  # to a page


@guarded
class PartCharts(QWidget):
    """Small charts, each under its name and headline. Only the first part's bars set a target."""

    def __init__(
        self, pick: Callable[[Bar], None], read: Callable[[Bar], None], controls: bool
    ) -> None:
        super().__init__()
        self._controls = controls
        self.charts = [Bars() for _ in range(_MOST)]
        self._forecasts: Sequence[Forecast] = ()
        self._marks: Sequence[Sequence[Outcome]] = ()
        self._view: View = "exactly"
        self._side_colours: Mapping[str, str] = {}
        self._page, self._pick, self._read = range(0), pick, read
        for place, chart in enumerate(self.charts):
            chart.setParent(self)
            chart.picked.connect(partial(self._handle_tap, place))
        self.more = Button("More", lambda: self._turn_to(self._page.stop), name="More charts")
        self.more.setParent(self)

    def display(
        self,
        forecasts: Sequence[Forecast],
        view: View,
        colours: Mapping[str, str],
        marks: Sequence[Sequence[Outcome]],
    ) -> None:
        same = [one.name for one in forecasts] == [one.name for one in self._forecasts]
        self._forecasts, self._view, self._side_colours, self._marks = (
            forecasts,
            view,
            colours,
            marks,
        )
        self._turn_to(self._page.start if same else 0)

    def _handle_tap(self, place: int, bar: Bar) -> None:
        (self._read if self._page.start + place else self._pick)(bar)

    def _band(self, place: int) -> QRectF:
        tall = self.height() / max(1, len(self._page))
        paged = not self.more.isHidden()
        return QRectF(0, place * tall, self.width() - paged * self.more.width(), tall)

    def _turn_to(self, first: int) -> None:
        unit, parts = em(self), len(self._forecasts)
        fit = min(_MOST, max(1, int(self.height() / (_LEAST * unit))))
        first = first if fit < parts and first < parts else 0
        self._page = range(first, min(parts, first + fit))
        size = self.more.sizeHint()
        self.more.setGeometry(self.width() - size.width(), 0, size.width(), size.height())
        self.more.setVisible(fit < parts and self._controls)
        for place, chart in enumerate(self.charts):
            part = first + place
            bars = self._forecasts[part].bars if part in self._page else ()
            chart.setVisible(bool(bars))
            if bars:
                chart.setGeometry(self._band(place).adjusted(0, _HEAD * unit, 0, 0).toRect())
                rolled = self._marks[part] if part < len(self._marks) else ()
                chart.display(bars, self._view, self._side_colours, rolled, glide=False)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turn_to(self._page.start)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit = theme_of(self), em(self)
        with QPainter(self) as painter:
            for place, part in enumerate(self._page):
                forecast, band = self._forecasts[part], self._band(place)
                half = band.width() / 2 - unit / 2
                name = QRectF(unit / 2, band.top(), half, _HEAD * unit)
                paint_text(painter, name, forecast.name, unit, theme.ink, "bold", LEFT, 0.7)
                for figure in forecast.headline[:1]:
                    box, words = name.translated(half, 0), f"{figure.label} {figure.text}"
                    paint_text(painter, box, words, unit, theme.ink, "bold", RIGHT, 0.6)
                if not forecast.bars:
                    why = band.adjusted(unit, _HEAD * unit, -unit, 0)
                    paint_paragraph(painter, why, " ".join(forecast.notes), 0.9 * unit, theme.muted)
