"""What can be done with the roll in the tray, from its lower corners."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from dicetray.table.commands.log import Peek, Reveal, Strike
from dicetray.table.log.entry import Entry
from dicetray.table.view import TableView
from dicetray.ui.link import Link
from dicetray.ui.style.theme import em
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button, HoldButton


class RollActions(QObject):
    """Strike, Copy, Peek and Reveal."""

    def __init__(self, link: Link, tray: Tray) -> None:
        super().__init__(tray)
        self._link, self._tray = link, tray
        self._entry: Entry | None = None
        self.strike_button = Button("Strike", self.strike, ems=4.6)
        copy = Button("Copy", self.copy, ems=4.6)
        self.peek = HoldButton("Peek", key="P").dress(small="hold")
        self.peek.ems = 4.6
        self.reveal = Button("Reveal", partial(link.send, Reveal()), key="R", ems=4.6)
        self.peek.pressed.connect(partial(link.send, Peek(True)))
        self.peek.released.connect(self._stop_peeking)
        self._corners = (self.strike_button, copy), (self.reveal, self.peek)
        for button in (*self._corners[0], *self._corners[1]):
            button.setParent(tray)
        self.put_away()

    def display(self, view: TableView) -> None:
        """Strike and Copy come out only for a roll that was picked from the list."""
        self._entry = entry = view.roll.entry
        hidden = entry is not None and entry.hidden
        self.strike_button.dress("Restore" if entry and entry.struck else "Strike")
        self.peek.blockSignals(not hidden)
        for corner, wanted in zip(self._corners, (view.picked, hidden), strict=True):
            for button in corner:
                button.setVisible(wanted)
        self.place()

    def place(self) -> None:
        tray, size = self._tray, self.reveal.sizeHint()
        inset = round(1.2 * em(tray))
        lefts = inset, tray.width() - inset - size.width()
        for corner, left in zip(self._corners, lefts, strict=True):
            for level, button in enumerate(corner, 1):
                button.setGeometry(
                    left, tray.height() - inset - level * size.height(), size.width(), size.height()
                )
        out = not (self.reveal.isHidden() and self.strike_button.isHidden())
        tray.margin = size.width() * out

    def put_away(self) -> None:
        # Hiding a held Peek releases it, and a command now would end the throw.
        self.peek.blockSignals(True)
        for button in (*self._corners[0], *self._corners[1]):
            button.hide()

    def strike(self) -> None:
        self._link.land()
        if self._entry:
            self._link.send(Strike(self._entry.id))

    def copy(self) -> None:
        self._link.land()
        if self._entry:
            QApplication.clipboard().setText(self._entry.masked().line())
            self._link.say(f"Copied roll {self._entry.id}.")

    def _stop_peeking(self) -> None:
        self._link.send(Peek(False))
