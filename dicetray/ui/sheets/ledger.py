"""Money: treasure, spending, and the ledger."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.ledger import CancelLine, ShareTreasure, Spend
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.ledger import MAX_SPEND
from dicetray.campaign.request import TREASURE, dice_request
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import read_number, short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row


class AmountSheet(Sheet):
    """A pad for a sum of silver.

    `everything` is the sum that its All button gives. Without one, the pad also takes dice.
    """

    WIDTH = 26

    def __init__(
        self,
        link: Link,
        title: str,
        about: str,
        verb: str,
        command: Callable[[int], Command],
        everything: int | None = None,
    ) -> None:
        super().__init__(link, title)
        self._about, self._verb, self._command, self._everything = about, verb, command, everything
        self._takes_dice = everything is None
        self.amount = Field("The amount", "How much?", ems=6)

    def top(self) -> list[QWidget]:
        go = submit(self._verb, self.then_close(self._send), self.amount)
        keys = [Button(digit, partial(self.amount.insert, digit)) for digit in "1234567890"]
        corner = Button("00", partial(self.amount.insert, "00"))
        if self._everything is not None:
            corner = Button("All", partial(self.amount.setText, str(self._everything)))
        pad = [*keys[:9], corner, keys[9], Button("Clear", self.amount.clear)]
        if self._takes_dice:
            pad += [Button(sign, partial(self.amount.insert, sign)) for sign in "d×+"]
        for key in pad:
            key.ems = 1
        lines = [row(*pad[start : start + 3]) for start in range(0, len(pad), 3)]
        return [note(self._about), row(self.amount, go), *lines]

    def _send(self) -> bool:
        text = self.amount.text().strip().removesuffix("sp")
        if self._takes_dice and "d" in text.lower():  # its roll then offers Share
            return self.link.send(RollRequest(dice_request(text).with_choices({TREASURE: True})))
        try:
            amount = read_number("The amount", text, 1, MAX_SPEND)
        except RuleError as error:
            self.link.say(str(error))
            return False
        return self.link.send(self._command(amount))


def ask_spending(link: Link, character: Character) -> None:
    cash = link.state().ledger.cash(character.id)
    title = f"{short_name(character.name)} has {cash:,} sp"
    about = "Each silver piece spent becomes one XP."
    AmountSheet(link, title, about, "Spend", partial(Spend, character.id), cash).open()


def ask_treasure(link: Link) -> None:
    about = "In silver pieces, or dice such as 3d6×100. It is shared among those who are here."
    AmountSheet(link, "Treasure brought home", about, "Share", ShareTreasure).open()


class LedgerSheet(Sheet):
    """The ledger's lines, newest first."""

    SHOWS = Part.LEDGER
    WIDTH = 50

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Ledger")

    def body(self) -> list[QWidget]:
        places = range(len(self.link.state().ledger.lines))[::-1]
        return self.paged(places, self._line) or [note("Nothing has been paid or spent yet.")]

    def _line(self, place: int) -> QWidget:
        state = self.link.state()
        line = state.ledger.lines[place]
        day = Label(f"{line.time.day} {line.time:%b %Y}" if line.time else "", 0.95, tone="muted")
        day.setFixedWidth(6 * em(self))
        return row(
            day,
            Label(line.words(state.characters)),
            Button("Take back", partial(self.link.send, CancelLine(place))),
        )
