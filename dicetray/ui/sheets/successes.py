"""The controls that split a contest's successes between facts and DP."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.commands.successes import SpendSuccess, SplitAgain
from dicetray.campaign.view.split import Split, split_of
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, heading, note
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.shelf import Item, Shelf


class SplitBar(QWidget):
    """A button for each thing that a success can buy. Each tap spends one."""

    def __init__(self, send: Callable[[Command], object], lines: int = 1) -> None:
        super().__init__()
        self._send, self._who = send, 0
        self.left = Label("", 1.1, "bold")
        self.left.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.shares = Shelf(lines=lines)
        self.again = Button("Start again", lambda: send(SplitAgain(self._who)), look="quiet")
        row(self.left, self.shares, self.again, into=self)

    def display(self, split: Split) -> "SplitBar":
        self._who = split.who
        self.left.setText(
            f"{split.unspent} of {split.unspent + sum(one.spent for one in split.shares)} to spend"
        )
        self.shares.display(
            [
                Item(
                    (one.use, one.ally),
                    one.label,
                    partial(self._send, SpendSuccess(split.who, one.use, one.ally)),
                    small=f"{one.spent} spent",
                    lit=one.spent > 0,
                    ems=5.4,
                )
                for one in split.shares
            ]
        )
        return self


class SuccessesSheet(Sheet):
    """The successes of both sides of the contest."""

    WIDTH = 46
    SHOWS = Part.WINNINGS

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Split successes")
        state = link.state()
        people = (*state.request.rollers, *state.opponents_in(state.request))
        lines = 1 if len(state.characters.present()) <= 4 else 2
        self._bars = {who: SplitBar(link.send, lines) for who in people if split_of(state, who)}

    def top(self) -> list[QWidget]:
        characters = self.link.state().characters
        rule = "Each buys a stated fact, or a DP in someone's next contest. Unspent ones lapse."
        return [
            note(rule),
            *(
                part
                for who, bar in self._bars.items()
                for part in (heading(characters[who].name), bar)
            ),
        ]

    def rebuild(self) -> None:
        for who, bar in self._bars.items():
            if split := split_of(self.link.state(), who):
                bar.display(split)
        super().rebuild()
