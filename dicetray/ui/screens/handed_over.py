"""The screen that is handed over: one player's card, dice and odds, and the way to roll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.following import KeepDie
from dicetray.campaign.commands.hand_over import BackOut, EndHandOver, TurnScreen
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetChoice, ToggleNumber
from dicetray.campaign.view import FollowUp, Offer, ScreenView, ThrowView
from dicetray.mechanics.games import Sum
from dicetray.mechanics.proof import Piece
from dicetray.physics.throw import Flick
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.screens.face_pad import FacePad
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.sheets.successes import SplitBar
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button, HoldButton, Look
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.number_card import NumberCard

_FOLLOW_BUTTONS: tuple[tuple[str, Look], ...] = (("Space", "huge-primary"), ("K", "huge"))


@guarded
class HandedOverScreen(QWidget):
    """One player's action, drawn from the players' view alone."""

    flicked = Signal(Flick)

    def __init__(self, send: Callable[[Command], object], presenter: TrayPresenter) -> None:
        super().__init__()
        self._send = send
        self._offer: Offer | None = None
        self.setAccessibleName("Handed-over screen")
        self.setAutoFillBackground(True)
        self.presenter, self.tray, self.odds = presenter, presenter.tray, presenter.odds
        self.name, self.stakes = Label("", 2.1, "display"), Label("", 1.3, tone="muted")
        self.take_back = HoldButton("Take back", partial(send, EndHandOver()), key="Esc")
        self.take_back.display(small="GM: hold")
        self.turn = Button("Turn", self._turn, key="T")
        self.roll = Button(
            "Roll", partial(send, RollRequest()), key="Space", look="huge-primary"
        ).growing()
        self.back_out = Button(
            "Back out", partial(send, BackOut()), key="Backspace", look="huge", ems=10
        )
        self.choice = ChoiceBar(send)
        self.card = NumberCard()
        self.card.tapped.connect(self._pick_number)
        self._follow_ups: tuple[FollowUp, ...] = ()
        self.follows = [
            Button("", partial(self._follow, place), key=key, look=look).growing()
            for place, (key, look) in enumerate(_FOLLOW_BUTTONS)
        ]
        self._follow_row = row(*self.follows)
        self.pad, self.split = FacePad(send), SplitBar(send)
        self.over = Label("", 1.5, tone="muted", align=CENTRE)
        self._words, self._corner = column(self.name, self.stakes), row(self.turn, self.take_back)
        self._roll_row = row(self.back_out, self.roll)
        self._controls = (
            self._roll_row,
            self._follow_row,
            self.choice,
            self.pad,
            self.split,
            self.card,
        )
        for part in (self._words, self._corner, self.tray, self.odds, self.over, *self._controls):
            part.setParent(self)
        # A tap on the felt does not roll: it is where fingers fall as a screen is passed.
        self.tray.flicked.connect(self._flicked)
        self.tray.piece_tapped.connect(self._piece_tapped)

    def display(self, view: ScreenView, offer: Offer) -> None:
        self._offer = offer
        self.name.setText(offer.name or "Your roll")
        self.stakes.setText(" · ".join(filter(None, (view.roll.sentence, offer.stakes))))
        self._show_card(offer, wanted=offer.may_roll and not view.pad)
        self._follow_ups = view.follow_ups
        self._follow_row.setVisible(bool(view.follow_ups))
        for place, button in enumerate(self.follows):
            button.setVisible(place < len(view.follow_ups))
        for button, follow_up in zip(self.follows, view.follow_ups, strict=False):
            button.display(follow_up.words, small=follow_up.small)
        self.choice.display(view.choice)
        self._roll_row.setVisible(offer.may_roll and not view.pad)
        self.pad.display(view.pad)
        self.split.setVisible(bool(offer.split and not view.pad))
        if offer.split:
            self.split.display(offer.split)
        self.over.setText(offer.over)
        self.over.setVisible(not (view.choice or offer.may_roll or view.pad or view.follow_ups))
        self.odds.setVisible(not isinstance(view.roll.odds, str))
        self._place()
        self.presenter.display(
            view, "Press Roll, or flick the dice" if offer.may_roll else "Not rolled"
        )

    def play(
        self, view: ScreenView, throw: ThrowView, flick: Flick | None, leader: Tray | None
    ) -> None:
        for part in self._controls:
            part.hide()
        self._place()
        self.presenter.play(view, throw, flick, leader)

    def _show_card(self, offer: Offer, wanted: bool) -> None:
        """Show the player's own numbers for a sum, or their weapons."""
        picked = offer.inputs[0] if offer.inputs and wanted else None
        self.card.setVisible(picked is not None)
        if picked and isinstance(picked.value, Sum):
            whole = [(name, value) for name, value in offer.numbers if isinstance(value, int)]
            self.card.display(whole, picked.value.names)
        elif picked and isinstance(picked.value, tuple):
            self.card.display([(one.key, one.detail) for one in picked.options], picked.value)

    def _pick_number(self, name: str) -> None:
        if self._offer and self._offer.inputs:
            key, old = self._offer.inputs[0].key, self._offer.inputs[0].value
            self._send(ToggleNumber(key, name) if isinstance(old, Sum) else SetChoice(key, (name,)))

    def _follow(self, place: int) -> None:
        self._send(self._follow_ups[place].command)

    def _piece_tapped(self, piece: Piece) -> None:
        if self._follow_ups:
            self._send(KeepDie(piece))

    def _flicked(self, flick: Flick) -> None:
        if self._roll_row.isVisible():
            self.flicked.emit(flick)

    def _turn(self) -> None:
        if self._offer:
            self._send(TurnScreen(self._offer.facing + 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        unit, width = em(self), self.width()
        gap, head, foot = unit // 2, round(5.3 * unit), round(1.9 * tap_size(self))
        corner = self._corner.sizeHint().width()
        self._corner.setGeometry(width - corner - gap, gap, corner, tap_size(self))
        self._words.setGeometry(gap, gap // 2, width - corner - 2 * gap, head - 2 * gap)
        for part in (self._roll_row, self.choice, self.over, self._follow_row):
            part.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, foot)
        if not self.pad.isHidden():
            foot = round(3.6 * tap_size(self))
            self.pad.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, foot)
        elif not self.split.isHidden():
            foot += tap_size(self)
            self.split.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, tap_size(self))
        middle = QRect(gap, head, width - 2 * gap, self.height() - head - foot - 2 * gap)
        if not self.card.isHidden():
            tall = min(self.card.heightForWidth(middle.width()), round(0.55 * middle.height()))
            self.card.setGeometry(gap, middle.bottom() + 1 - tall, middle.width(), tall)
            middle.setHeight(middle.height() - tall - gap // 2)
        self._place_tray_and_odds(middle, gap)

    def _place_tray_and_odds(self, area: QRect, gap: int) -> None:
        if self.odds.isHidden():
            self.tray.setGeometry(area)
        elif self.width() >= self.height():
            side = round(0.32 * area.width())
            self.tray.setGeometry(area.adjusted(0, 0, -side - gap, 0))
            self.odds.setGeometry(area.adjusted(area.width() - side, 0, 0, 0))
        else:
            below = min(max(14 * em(self), round(0.36 * area.height())), area.height() // 2)
            self.tray.setGeometry(area.adjusted(0, 0, 0, -below - gap))
            self.odds.setGeometry(area.adjusted(0, area.height() - below, 0, 0))
