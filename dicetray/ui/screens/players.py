"""The players' own screen: no controls, and large enough for three metres."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.state import Settings
from dicetray.campaign.view import RollView, RoomView, ThrowView
from dicetray.mechanics import Check
from dicetray.mechanics.forecast import Forecast
from dicetray.physics.launch import Flick
from dicetray.ui.log.recap_card import RecapCard
from dicetray.ui.log.roll_row import paint_row, row_height
from dicetray.ui.odds_source import OddsSource
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.screens.turns import Turns
from dicetray.ui.style.lettering import CENTRE, font, paint_text
from dicetray.ui.style.shapes import paint_plate
from dicetray.ui.style.theme import em, em_for, set_theme, theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.label import Label

_LARGER = 1.2  # than the GM's type, in a window of the same size


@guarded
class _Recent(QWidget):
    """The last few rolls, as many as fit."""

    def __init__(self, work_out: Callable[[Check], Forecast | None]) -> None:
        super().__init__()
        self.setAccessibleName("Recent rolls")
        self._work_out = work_out
        self.rolls: Sequence[RollView] = ()

    def display(self, rolls: Sequence[RollView]) -> None:
        if rolls != self.rolls:
            self.rolls = rolls
            self.setAccessibleDescription("\n".join(one.entry.line() for one in rolls if one.entry))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit, tall = theme_of(self), em(self), row_height(self)
        with QPainter(self) as painter:
            for place, roll in enumerate(self.rolls[: self.height() // tall]):
                box = QRectF(0.5, place * tall + unit / 8, self.width() - 1, tall - unit / 4)
                paint_plate(painter, box, 0.45 * unit, theme.card, theme.line)
                paint_row(painter, box, roll, self._work_out, self)


@guarded
class _FarSide(QWidget):
    """Two lines upside down, for those on the far side of a screen that lies flat."""

    large = small = ""

    def display(self, large: str, small: str) -> None:
        if (large, small) != (self.large, self.small):
            self.large, self.small = large, small
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit = theme_of(self), em(self)
        upper = QRectF(0, 0, self.width(), 3.1 * unit)
        lower = QRectF(0, 2.9 * unit, self.width(), 2 * unit)
        with QPainter(self) as painter:
            painter.translate(self.width(), self.height())
            painter.rotate(180)
            paint_text(painter, upper, self.large, 2.5 * unit, theme.accent, "display", shrink=0.45)
            paint_text(painter, lower, self.small, 1.6 * unit, theme.ink, "bold", shrink=0.6)


@guarded
class PlayersScreen(QWidget):
    """The players' window, which is drawn from the players' view of the campaign alone."""

    closed = Signal()

    def __init__(self, presenter: TrayPresenter, source: OddsSource) -> None:
        super().__init__()
        self.setWindowTitle("Dice Tray: players")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 320)
        self.presenter, self.tray, self.odds = presenter, presenter.tray, presenter.odds
        self.turns, self.recent, self.far_side = Turns(), _Recent(source.when_free), _FarSide()
        self.sentence = Label("", 2.3, "display", align=CENTRE)
        self.recap_card = RecapCard()
        self._settings, self._in_round, self._has_odds = Settings(), False, True
        self._verdict = ""  # empty until the dice have landed
        lines, panes = (self.far_side, self.turns, self.sentence), (self.odds, self.recent)
        for part in (*lines, self.tray, *panes, self.recap_card):
            part.setParent(self)
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.odds.load_chart()
        source.came.connect(self.recent.update)
        source.came.connect(self._tell_far_side)

    @property
    def blank(self) -> bool:
        return self._settings.blank

    def display(self, room: RoomView, recap: Recap | None) -> None:
        """Show the game, or a recap in its place."""
        view = room.screen
        if view.settings != self._settings:
            self._settings = view.settings
            self.update()
        set_theme(self, view.settings.theme)
        self._in_round, self._has_odds = bool(view.turns), not isinstance(view.roll.odds, str)
        self._verdict = view.roll.proof.verdict
        self.recap_card.display(recap)
        self.turns.display(view.turns or ())
        self.recent.display(room.recent)
        choice = "   or   ".join(option.label for option in view.choice)
        self.sentence.setText(choice or view.roll.sentence)
        self._place()
        self.presenter.display(view, "")
        self._tell_far_side()

    def play(self, room: RoomView, throw: ThrowView, flick: Flick | None) -> None:
        self._verdict = ""
        self.sentence.setText(room.screen.roll.sentence)
        self.presenter.play(room.screen, throw, flick)
        self._tell_far_side()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFont(font(_LARGER * em_for(self.width(), self.height())))
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.blank:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.closed.emit()

    def _tell_far_side(self) -> None:
        """Before a roll, say who rolls and their chance. After it, say what happened."""
        sentence, forecast = self.sentence.text(), self.odds.forecast
        if self._verdict:
            self.far_side.display(self._verdict, sentence)
        else:
            chances = (f"{one.label} {one.text}" for one in (forecast.headline if forecast else ()))
            self.far_side.display(sentence, " · ".join(chances))

    def _place(self) -> None:
        unit, share = em(self), self._settings.margin / 100
        across, down = (round(side * share) + unit // 2 for side in (self.width(), self.height()))
        rest = self.rect().adjusted(across, down, -across, -down)
        playing = not (self.blank or self.recap_card.recap)
        self.recap_card.setGeometry(rest)
        self.recap_card.setVisible(not (playing or self.blank))
        for part, wanted, tall in (
            (self.far_side, self._settings.flat, 5 * unit),
            (self.turns, self._in_round, 3 * unit),
            (self.sentence, True, round(3.3 * unit)),
        ):
            part.setVisible(playing and wanted)
            part.setGeometry(rest.left(), rest.top(), rest.width(), tall)
            rest.setTop(rest.top() + tall * wanted)
        self._place_panes(rest, gap=unit // 2)
        self.tray.setVisible(playing)
        self.recent.setVisible(playing)
        self.odds.setVisible(playing and self._has_odds)

    def _place_panes(self, area: QRect, gap: int) -> None:
        """The odds and the recent rolls are beside the tray, or under it on an upright screen."""
        x, y, width, height = area.x(), area.y(), area.width(), area.height()
        if width >= height:
            side, odds = round(0.31 * width), round(0.6 * height) * self._has_odds
            self.tray.setGeometry(x, y, width - side - gap, height)
            self.odds.setGeometry(x + width - side, y, side, odds - gap // 2)
            self.recent.setGeometry(x + width - side, y + odds, side, height - odds)
        else:
            below, odds = round(0.34 * height), width // 2 * self._has_odds
            self.tray.setGeometry(x, y, width, height - below - gap)
            self.odds.setGeometry(x, y + height - below, odds - gap, below)
            self.recent.setGeometry(x + odds, y + height - below, width - odds, below)
