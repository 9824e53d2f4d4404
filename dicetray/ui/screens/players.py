"""The players' own screen: no controls, and large enough for three metres."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.nights.recap import Recap
from dicetray.campaign.state import Settings
from dicetray.campaign.view import RollView, RoomView, ThrowView
from dicetray.mechanics import Check
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.proof import Proof
from dicetray.physics.launch import Flick
from dicetray.ui.log.recap_card import RecapCard
from dicetray.ui.log.roll_row import paint_row, row_height
from dicetray.ui.odds_source import OddsSource
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.screens.turns import Turns
from dicetray.ui.style.lettering import CENTRE, font, write
from dicetray.ui.style.shapes import plate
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
                plate(painter, box, 0.45 * unit, theme.card, theme.line)
                paint_row(painter, box, roll, self._work_out, self)


@guarded
class _FarVerdict(QWidget):
    """The verdict again, upside down, for the far side of a screen that lies flat."""

    proof = Proof(())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit, width = theme_of(self), em(self), self.width()
        with QPainter(self) as painter:
            painter.translate(width, self.height())
            painter.rotate(180)
            verdict, reason = (
                QRectF(0, 0, width, 3.2 * unit),
                QRectF(0, 3.1 * unit, width, 1.5 * unit),
            )
            write(
                painter,
                verdict,
                self.proof.verdict,
                2.6 * unit,
                theme.accent,
                "display",
                shrink=0.45,
            )
            write(painter, reason, self.proof.reason, 1.2 * unit, theme.ink, shrink=0.6)


@guarded
class PlayersScreen(QWidget):
    """A window that is drawn from the players' view of the table alone."""

    closed = Signal()

    def __init__(self, presenter: TrayPresenter, source: OddsSource) -> None:
        super().__init__()
        self.setWindowTitle("Dice Tray: players")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 320)
        self.presenter, self.tray, self.odds = presenter, presenter.tray, presenter.odds
        self.turns, self.recent, self._far = Turns(), _Recent(source.when_free), _FarVerdict()
        self.page = RecapCard()
        self.sentence = Label("", 1.7, "display", align=CENTRE)
        self._settings, self._in_round = Settings(), False
        self.blank, self._has_bars = False, True
        for part in (
            self.turns,
            self.sentence,
            self.tray,
            self.odds,
            self.recent,
            self._far,
            self.page,
        ):
            part.setParent(self)
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.odds.load_chart()
        source.came.connect(self.recent.update)

    def display(self, room: RoomView) -> None:
        self._in_round = room.screen.turns is not None
        self._has_bars = not isinstance(room.screen.roll.odds, str)
        self.turns.display(room.screen.turns or ())
        self.recent.display(room.recent)
        self.sentence.setText(room.screen.roll.sentence)
        self._show_far(room.screen.roll.proof)
        self._place()
        self.presenter.display(room.screen, "")

    def play(self, room: RoomView, throw: ThrowView, flick: Flick | None) -> None:
        self._show_far(Proof(()))
        self.sentence.setText(room.screen.roll.sentence)
        self.presenter.play(room.screen, throw, flick)

    def dress(self, settings: Settings, blank: bool, recap: Recap | None) -> None:
        """A `recap` is shown in place of the table."""
        self._settings, self.blank = settings, blank
        self.page.display(recap)
        set_theme(self, settings.theme)
        self._place()
        self.update()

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

    def _show_far(self, proof: Proof) -> None:
        if proof != self._far.proof:
            self._far.proof = proof
            self._far.update()

    def _place(self) -> None:
        unit, share = em(self), self._settings.margin / 100
        across, down = (round(side * share) + unit // 2 for side in (self.width(), self.height()))
        rest = self.rect().adjusted(across, down, -across, -down)
        playing = not (self.blank or self.page.recap)
        self.page.setGeometry(rest)
        self.page.setVisible(bool(self.page.recap) and not self.blank)
        for part, wanted, tall in (
            (self._far, self._settings.flat, 5 * unit),
            (self.turns, self._in_round, 3 * unit),
            (self.sentence, True, round(2.5 * unit)),
        ):
            part.setVisible(playing and wanted)
            part.setGeometry(rest.left(), rest.top(), rest.width(), tall)
            rest.setTop(rest.top() + tall * wanted)
        x, y, width, height = rest.x(), rest.y(), rest.width(), rest.height()
        if width >= height:
            side, odds = round(0.31 * width), round((0.58 if self._has_bars else 0.2) * height)
            self.tray.setGeometry(x, y, width - side - unit // 2, height)
            self.odds.setGeometry(x + width - side, y, side, odds)
            self.recent.setGeometry(x + width - side, y + odds + unit // 4, side, height - odds)
        else:
            below = round(0.34 * height)
            self.tray.setGeometry(x, y, width, height - below - unit // 2)
            self.odds.setGeometry(x, y + height - below, width // 2, below)
            self.recent.setGeometry(
                x + (width + unit) // 2, y + height - below, (width - unit) // 2, below
            )
        for pane in (self.tray, self.odds, self.recent):
            pane.setVisible(playing)
