"""What can be done with the roll in the tray, from its lower corners."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.log import Peek, Redo, Reveal, Strike
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.view import TableView
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import FollowUp
from dicetray.ui.style.theme import em
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button, HoldButton


class RollActions(QObject):
    """Redo, Strike and Copy on the left; Peek, Reveal and whatever follows on the right."""

    def __init__(self, link: Link, tray: Tray) -> None:
        super().__init__(tray)
        self._link, self._tray = link, tray
        self._entry: Entry | None = None
        self.strike_button = Button("Strike", self.strike, ems=4.6)
        self._copy = Button("Copy", self.copy, ems=4.6)
        self.peek = HoldButton("Peek", key="P").dress(small="hold")
        self.peek.ems = 4.6
        self.reveal = Button("Reveal", partial(link.send, Reveal()), key="R", ems=4.6)
        self.peek.pressed.connect(partial(link.send, Peek(True)))
        self.peek.released.connect(self._stop_peeking)
        self.redo = Button("Redo", partial(link.send, Redo()), ems=4.6)
        self._follow_up: FollowUp | None = None
        self.follow = Button(
            "", lambda: self._follow_up and self._follow_up.action(), key="K", ems=4.6
        )
        self._corners = (
            (self.redo, self.strike_button, self._copy),
            (self.follow, self.reveal, self.peek),
        )
        for button in (*self._corners[0], *self._corners[1]):
            button.setParent(tray)
        self.put_away()

    def display(self, view: TableView, follow_up: FollowUp | None) -> None:
        """Strike and Copy come out only for a roll that was picked from the list."""
        self._entry = entry = view.roll.entry
        hidden = entry is not None and entry.hidden
        self.strike_button.dress("Restore" if entry and entry.struck else "Strike")
        self.peek.blockSignals(not view.can_peek)
        self._follow_up = None if view.roll.blank or view.pad else follow_up
        if follow_up:
            self.follow.dress(follow_up.words, small=follow_up.small, lit=follow_up.urgent)
            self.follow.ems = 8 if follow_up.urgent else 4.6
        wanted = (
            view.is_last,
            view.picked,
            view.picked,
            bool(self._follow_up),
            hidden,
            view.can_peek,
        )
        for button, shown in zip((*self._corners[0], *self._corners[1]), wanted, strict=True):
            button.setVisible(shown)
        self.place()

    def place(self) -> None:
        tray, widest = self._tray, 0
        inset = round(1.2 * em(tray))
        for corner, at_right in zip(self._corners, (False, True), strict=True):
            bottom = tray.height() - inset
            for button in (one for one in corner if not one.isHidden()):
                size = button.sizeHint()
                left = tray.width() - inset - size.width() if at_right else inset
                bottom, widest = bottom - size.height(), max(widest, size.width())
                button.setGeometry(left, bottom, size.width(), size.height())
        tray.margin = widest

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
