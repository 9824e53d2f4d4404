"""What can be done with the roll in the tray, from its lower corners."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from dicetray.ui.controller import Controller
from dicetray.ui.screens.tray_presenter import TrayPresenter
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button, HoldButton


class RollActions(QObject):
    def __init__(self, play: Controller, director: TrayPresenter) -> None:
        super().__init__(director)
        self._play, self._director = play, director
        self.strike_button = Button("Strike", self.strike, ems=4.6)
        copy = Button("Copy", self.copy, ems=4.6)
        self.peek = HoldButton("Peek", key="P").dress(small="hold")
        self.peek.ems = 4.6
        self.reveal = Button("Reveal", lambda: play.act(play.table.reveal), key="R", ems=4.6)
        self.peek.pressed.connect(lambda: self._look(True))
        self.peek.released.connect(lambda: self._look(False))
        self._corners = (self.strike_button, copy), (self.reveal, self.peek)
        for button in (*self._corners[0], *self._corners[1]):
            button.setParent(director.tray)
        self.refresh(picked=False)
        play.taking_off.connect(self._put_away)

    def refresh(self, picked: bool) -> None:
        """Strike and Copy come out only for a roll that was picked from the list."""
        shown = self._play.table.shown()
        hidden = shown is not None and shown.hidden
        self.strike_button.dress("Restore" if shown and shown.struck else "Strike")
        for corner, wanted in zip(self._corners, (picked, hidden), strict=True):
            for button in corner:
                button.setVisible(wanted)
        self.place()

    def place(self) -> None:
        tray, size = self._director.tray, self.reveal.sizeHint()
        inset = round(1.2 * em(tray))
        lefts = inset, tray.width() - inset - size.width()
        for corner, left in zip(self._corners, lefts, strict=True):
            for level, button in enumerate(corner, 1):
                button.setGeometry(
                    left, tray.height() - inset - level * size.height(), size.width(), size.height()
                )
        out = not (self.reveal.isHidden() and self.strike_button.isHidden())
        tray.margin = size.width() * out

    def strike(self) -> None:
        if shown := self._play.table.shown():
            self._play.act(self._play.table.strike, shown.id)

    def copy(self) -> None:
        self._play.land()
        if shown := self._play.table.shown():
            QApplication.clipboard().setText(shown.line())
            self._play.said.emit(f"Copied roll {shown.id}.")

    def _put_away(self) -> None:
        for button in (*self._corners[0], *self._corners[1]):
            button.hide()

    def _look(self, peeking: bool) -> None:
        self._director.peeking = peeking
        if not self._play.in_air:
            self._director.refresh()
