"""The delve's sheets: the dungeon list, spending, and the ledger."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from dicetray.mechanics import RuleError
from dicetray.mechanics.dungeon.portal import read_dungeons
from dicetray.mechanics.words import named, read_number
from dicetray.table.change import Part
from dicetray.table.characters import Character
from dicetray.table.commands.ledger import CancelLine, Spend
from dicetray.table.commands.setting_up import SetDungeons
from dicetray.table.ledger import MAX_SPEND
from dicetray.table.modes.delve import DelveSetup
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row, spring
from dicetray.ui.widgets.scrolling import scroll_by_finger


class DungeonsSheet(Sheet):
    """The portal's list of dungeons. Closing it keeps the list, so that nothing typed is lost."""

    TALL = True

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Dungeons")
        self._text = "\n".join(link.state().setup(DelveSetup).dungeons)
        self.text = QPlainTextEdit(self._text, tabChangesFocus=True)
        self.text.setAccessibleName("Dungeons, one a line")
        self.done.dress("Done")
        scroll_by_finger(self.text)

    def top(self) -> list[QWidget]:
        return [note("Type or paste one dungeon a line."), self.text]

    def foot(self) -> list[QWidget]:
        return [row(spring(), Button("Undo my changes", super().dismiss, look="quiet"))]

    def open(self) -> None:
        super().open()
        self.text.setFocus()

    def dismiss(self) -> None:
        try:
            if (text := self.text.toPlainText()) != self._text:
                self.link.send(SetDungeons(read_dungeons(text)))
        except RuleError as error:
            self.link.say(str(error))
        else:
            super().dismiss()


class SpendSheet(Sheet):
    """A pad for what one character spends."""

    WIDTH = 26

    def __init__(self, link: Link, character: Character) -> None:
        self._who, self._cash = character.id, link.state().ledger.cash(character.id)
        super().__init__(link, f"{named(character.name)} has {self._cash:,} sp")
        self.amount = Field("Amount to spend", "How much is spent?", ems=6)

    def top(self) -> list[QWidget]:
        spend = submit("Spend", self.then_close(self._spend), self.amount)
        keys = [Button(digit, partial(self.amount.insert, digit)) for digit in "1234567890"]
        everything = Button("All", lambda: self.amount.setText(str(self._cash)))
        pad = [*keys[:9], everything, keys[9], Button("Clear", self.amount.clear)]
        for key in pad:
            key.ems = 1
        lines = [row(*pad[start : start + 3]) for start in range(0, 12, 3)]
        return [note("Each silver piece spent becomes one XP."), row(self.amount, spend), *lines]

    def _spend(self) -> bool:
        try:
            amount = read_number("The amount", self.amount.text(), 1, MAX_SPEND)
        except RuleError as error:
            self.link.say(str(error))
            return False
        return self.link.send(Spend(self._who, amount))


class LedgerSheet(Sheet):
    """The ledger's lines, newest first."""

    SHOWS = Part.LEDGER

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Ledger")

    def body(self) -> list[QWidget]:
        places = range(len(self.link.state().ledger.lines))[::-1]
        return self.paged(places, self._line) or [note("Nothing has been paid or spent yet.")]

    def _line(self, place: int) -> QWidget:
        state = self.link.state()
        words = Label(state.ledger.lines[place].words(state.characters))
        return row(words, Button("Take back", partial(self.link.send, CancelLine(place))))
