"""What can be done with the roll in the tray, from its lower corners."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.log import Peek, Reveal, Strike, UndoRoll
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.view import FollowUp, ScreenView
from dicetray.ui.link import Link
from dicetray.ui.sheets.keep_number import KeepNumberSheet, tapped_sides
from dicetray.ui.style.theme import em
from dicetray.ui.tray.view import Tray
from dicetray.ui.widgets.button import Button, HoldButton

_EMS, _FOLLOW_EMS = 4.6, 7.4


class RollActions(QObject):
    """Undo, Reveal, Strike and Copy on the left; Peek and whatever follows on the right.

    Reveal is across the felt from Peek, so that a finger which is peeking can never reach it.
    """

    def __init__(self, link: Link, tray: Tray, public_line: Callable[[int], str]) -> None:
        super().__init__(tray)
        self._link, self._tray, self._public_line = link, tray, public_line
        self._entry: Entry | None = None
        self._follow_ups: tuple[FollowUp, ...] = ()
        self.undo = Button("Undo", partial(link.send, UndoRoll()), name="Undo the roll", ems=_EMS)
        self.reveal = Button("Reveal", partial(link.send, Reveal()), key="R", ems=_EMS)
        self.strike_button = Button("Strike", self.strike, ems=_EMS)
        self._copy = Button("Copy", self.copy, ems=_EMS)
        self.peek = HoldButton("Peek", key="P").display(small="hold")
        self.peek.ems = _EMS
        self.peek.pressed.connect(partial(link.send, Peek(True)))
        self.peek.released.connect(partial(link.send, Peek(False)))
        self.follows = [
            Button("", partial(self._follow, place), look="main", ems=_FOLLOW_EMS)
            for place in (0, 1)
        ]
        self.keep = Button(
            "Keep", lambda: KeepNumberSheet(link).open(), name="Keep this DP", ems=_EMS
        )
        self.keep.display(small="this DP")
        self._left = (self.undo, self.strike_button, self._copy, self.reveal)
        self._right = (self.peek, *self.follows, self.keep)
        for button in (*self._left, *self._right):
            button.setParent(tray)
        self.put_away()

    def display(self, view: ScreenView) -> None:
        """Strike and Copy come out only for a roll that was picked from the list."""
        self._entry = entry = view.roll.entry
        self._follow_ups = view.follow_ups
        self.strike_button.display("Restore" if entry and entry.struck else "Strike")
        self.peek.blockSignals(not view.can_peek)
        for button, follow_up in zip(self.follows, view.follow_ups, strict=False):
            button.display(follow_up.words, small=follow_up.small)
        fresh = view.can_undo and not (view.picked or view.roll.blank or view.follow_ups)
        shown = {
            self.undo: view.can_undo and not view.picked,
            self.strike_button: view.picked,
            self._copy: view.picked,
            self.reveal: entry is not None and entry.hidden,
            self.peek: view.can_peek,
            self.keep: fresh and _has_tapped_dp(self._link, entry),
            **{button: n < len(view.follow_ups) for n, button in enumerate(self.follows)},
        }
        for button, wanted in shown.items():
            button.setVisible(wanted and not view.pad)
        self.place()

    def urgent_button(self) -> Button | None:
        """The follow-up that is the next thing to do, if there is one."""
        pairs = zip(self.follows, self._follow_ups, strict=False)
        return next((button for button, one in pairs if one.urgent), None)

    def place(self) -> None:
        tray, widest = self._tray, 0
        inset = round(1.2 * em(tray))
        for corner, at_right in ((self._left, False), (self._right, True)):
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
        for button in (*self._left, *self._right):
            button.hide()

    def strike(self) -> None:
        self._link.land()
        if self._entry:
            self._link.send(Strike(self._entry.id))

    def copy(self) -> None:
        """Copy the roll as the players may know it, since it is bound for their chat."""
        self._link.land()
        if self._entry:
            QApplication.clipboard().setText(self._public_line(self._entry.id))
            self._link.say(f"Copied roll {self._entry.id}.")

    def _follow(self, place: int) -> None:
        self._link.send(self._follow_ups[place].command)


def _has_tapped_dp(link: Link, entry: Entry | None) -> bool:
    state, asked = link.state(), entry.typed_facts.request if entry else None
    same = asked and (asked.roll, asked.people) == (state.request.roll, state.request.people)
    return bool(same and tapped_sides(state))
