"""The screen that is handed over: the name, the stakes, the dice, the odds and one way to roll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.following import KeepDie
from dicetray.campaign.commands.hand_over import BackOut, EndHandOver, Face
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetChoice
from dicetray.campaign.view import FollowUp, Offer, ScreenView, ThrowView
from dicetray.mechanics.games import Sum
from dicetray.mechanics.proof import Piece
from dicetray.physics.throw import Flick
from dicetray.ui.screens.card import toggle_in_sum
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.screens.face_pad import FacePad
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.sheets.successes import SplitBar
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.style.theme import em, target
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
        self._shown: Offer | None = None
        self.setAccessibleName("Handed-over screen")
        self.setAutoFillBackground(True)
        self.presenter, self.tray, self.odds = presenter, presenter.tray, presenter.odds
        self.name, self.stakes = Label("", 2.1, "display"), Label("", 1.3, tone="muted")
        self.take_back = HoldButton("Take back", partial(send, EndHandOver()), key="Esc")
        self.take_back.dress(small="GM: hold")
        self.turn = Button("Turn", self._turn, key="T")
        self.roll = Button(
            "Roll", partial(send, RollRequest()), key="Space", look="huge-primary", ems=22
        )
        self.back_out = Button(
            "Back out", partial(send, BackOut()), key="Backspace", look="huge", ems=10
        )
        self.choice = ChoiceBar(send)
        self.card = NumberCard()
        self.card.tapped.connect(self._pick)
        self._follow_ups: tuple[FollowUp, ...] = ()
        self.follows = [
            Button("", partial(self._follow, place), key=key, look=look).growing()
            for place, (key, look) in enumerate(_FOLLOW_BUTTONS)
        ]
        self._following = row(*self.follows)
        self.pad, self.split = FacePad(send), SplitBar(send)
        self.over = Label("", 1.5, tone="muted", align=CENTRE)
        self._words, self._corner = column(self.name, self.stakes), row(self.turn, self.take_back)
        self._offer = row(self.back_out, self.roll)
        for part in (
            self._words,
            self._corner,
            self.tray,
            self.odds,
            self._offer,
            self.choice,
            self.over,
            self.pad,
            self.split,
            self.card,
            self._following,
        ):
            part.setParent(self)
        # A tap on the felt does not roll: it is where fingers fall as a screen is passed.
        self.tray.flicked.connect(self._flicked)
        self.tray.piece_tapped.connect(self._piece_tapped)

    def display(self, view: ScreenView, offer: Offer) -> None:
        self._shown = offer
        self.name.setText(offer.name or "Your roll")
        self.stakes.setText(" · ".join(filter(None, (view.roll.sentence, offer.stakes))))
        self._show_card(offer, wanted=offer.may_roll and not view.pad)
        self._follow_ups = view.follow_ups
        self._following.setVisible(bool(view.follow_ups))
        for place, button in enumerate(self.follows):
            button.setVisible(place < len(view.follow_ups))
        for button, follow_up in zip(self.follows, view.follow_ups, strict=False):
            button.dress(follow_up.words, small=follow_up.small)
        self.choice.display(view.choice)
        self._offer.setVisible(offer.may_roll and not view.pad)
        self.pad.display(view.pad)
        self.split.setVisible(bool(offer.split and not view.pad))
        if offer.split:
            self.split.display(offer.split)
        self.over.setText(offer.over)
        self.over.setVisible(not (view.choice or offer.may_roll or view.pad or view.follow_ups))
        self._place()
        self.presenter.display(
            view, "Press Roll, or flick the dice" if offer.may_roll else "Not rolled"
        )

    def play(
        self, view: ScreenView, throw: ThrowView, flick: Flick | None, leader: Tray | None
    ) -> None:
        for part in (self._offer, self.choice, self.pad, self.split, self._following):
            part.hide()
        self.card.hide()
        self._place()
        self.presenter.play(view, throw, flick, leader)

    def _show_card(self, offer: Offer, wanted: bool) -> None:
        """The player's own numbers for a sum, or their weapons."""
        picked = offer.inputs[0] if offer.inputs and wanted else None
        self.card.setVisible(picked is not None)
        if picked and isinstance(picked.value, Sum):
            whole = [(name, value) for name, value in offer.numbers if isinstance(value, int)]
            self.card.display(whole, picked.value.names)
        elif picked and isinstance(picked.value, tuple):
            self.card.display([(one.key, one.detail) for one in picked.options], picked.value)

    def _pick(self, name: str) -> None:
        if self._shown and self._shown.inputs:
            key, old = self._shown.inputs[0].key, self._shown.inputs[0].value
            self._send(
                SetChoice(key, toggle_in_sum(old, name) if isinstance(old, Sum) else (name,))
            )

    def _follow(self, place: int) -> None:
        self._send(self._follow_ups[place].command)

    def _piece_tapped(self, piece: Piece) -> None:
        if self._follow_ups:
            self._send(KeepDie(piece))

    def _flicked(self, flick: Flick) -> None:
        if self._offer.isVisible():
            self.flicked.emit(flick)

    def _turn(self) -> None:
        if self._shown:
            self._send(Face(self._shown.facing + 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        unit, width = em(self), self.width()
        gap, head, foot = unit // 2, round(4.9 * unit), round(1.9 * target(self))
        corner = self._corner.sizeHint().width()
        self._corner.setGeometry(width - corner - gap, gap, corner, target(self))
        self._words.setGeometry(gap, gap // 2, width - corner - 2 * gap, head - gap)
        for part in (self._offer, self.choice, self.over, self._following):
            part.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, foot)
        if not self.pad.isHidden():
            foot = round(3.6 * target(self))
            self.pad.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, foot)
        elif not self.split.isHidden():
            foot += target(self)
            self.split.setGeometry(gap, self.height() - foot - gap, width - 2 * gap, target(self))
        wide, tall = width - 2 * gap, self.height() - head - foot - 2 * gap
        if width >= self.height():
            side = round(0.32 * wide)
            self.tray.setGeometry(gap, head, wide - side - gap, tall)
            self.odds.setGeometry(gap + wide - side, head, side, tall)
        else:
            below = max(14 * unit, round(0.36 * tall))
            self.tray.setGeometry(gap, head, wide, tall - below - gap)
            self.odds.setGeometry(gap, head + tall - below, wide, below)
        if not self.card.isHidden():
            felt = self.tray.geometry()
            high = min(self.card.heightForWidth(felt.width()), round(0.6 * felt.height()))
            self.card.setGeometry(felt.left(), felt.bottom() + 1 - high, felt.width(), high)
            self.tray.setGeometry(felt.adjusted(0, 0, 0, -high - gap // 2))
