"""The screen that is handed over: the name, the stakes, the dice, the odds and one way to roll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.hand_over import BackOut, EndHandOver, Face
from dicetray.campaign.commands.rolling import RollSetUp
from dicetray.campaign.view import Offer, TableView, ThrowView
from dicetray.physics.throw import Flick
from dicetray.ui.screens.choice_bar import ChoiceBar
from dicetray.ui.screens.face_pad import FacePad
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.sheets.successes import SplitBar
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.style.theme import em, target
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button, HoldButton
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row


@guarded
class HandedOverScreen(QWidget):
    """One player's roll, drawn from the players' view alone."""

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
            "Roll", partial(send, RollSetUp()), key="Space", look="huge-primary", ems=22
        )
        self.back_out = Button(
            "Back out", partial(send, BackOut()), key="Backspace", look="huge", ems=10
        )
        self.choice = ChoiceBar(send)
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
        ):
            part.setParent(self)
        # A tap on the felt does not roll: it is where fingers fall as a screen is passed.
        self.tray.flicked.connect(self._flicked)

    def display(self, view: TableView, offer: Offer) -> None:
        self._shown = offer
        self.name.setText(offer.name or "Your roll")
        self.stakes.setText(offer.stakes)
        self.stakes.setVisible(bool(offer.stakes))
        self.choice.display(view.choice)
        self._offer.setVisible(offer.may_roll and not view.pad)
        self.pad.display(view.pad)
        self.split.setVisible(bool(offer.split and not view.pad))
        if offer.split:
            self.split.display(offer.split)
        self.over.setText(offer.over)
        self.over.setVisible(not (view.choice or offer.may_roll or view.pad))
        self._place()
        self.presenter.display(
            view, "Press Roll, or flick the dice" if offer.may_roll else "Not rolled"
        )

    def play(
        self, view: TableView, throw: ThrowView, flick: Flick | None, leader: Tray | None
    ) -> None:
        for part in (self._offer, self.choice, self.pad, self.split):
            part.hide()
        self.presenter.play(view, throw, flick, leader)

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
        for part in (self._offer, self.choice, self.over):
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
