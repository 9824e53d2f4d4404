"""The delve's sheets: the dungeon list, spending, and the ledger."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from dicetray.mechanics.dungeon.portal import read_dungeons
from dicetray.mechanics.words import named, read_number
from dicetray.table.ledger import MAX_SPEND
from dicetray.table.state import State
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row, spring
from dicetray.ui.widgets.scrolling import scroll_by_finger


class DungeonsSheet(Sheet):
    """Closing it keeps the list, so that nothing typed is lost."""

    TALL = True

    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Dungeons")
        self.text = QPlainTextEdit("\n".join(play.state.setup.dungeons), tabChangesFocus=True)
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
        table = self.play.table
        if self.play.act(lambda: table.set_up(dungeons=read_dungeons(self.text.toPlainText()))):
            super().dismiss()


class SpendSheet(Sheet):
    WIDTH = 26

    def __init__(self, play: Controller, name: str) -> None:
        cash = play.state.delve.cash(name)
        super().__init__(play, f"{named(name)} has {cash:,} sp")
        self._name, self._cash = name, cash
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
        def spent(state: State) -> State:
            amount = read_number("The amount", self.amount.text(), 1, MAX_SPEND)
            return replace(state, delve=state.delve.spend(self._name, amount))

        return self.play.edit(spent)


class LedgerSheet(Sheet):
    PAGE = 20

    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Ledger")
        self._length = self.PAGE

    def body(self) -> list[QWidget]:
        ledger = list(enumerate(self.play.state.delve.ledger))[::-1]
        lines = [
            row(Label(line.words()), Button("Take back", partial(self._take_back, place)))
            for place, line in ledger[: self._length]
        ]
        if len(ledger) > self._length:
            lines.append(Button("Older", self._older))
        return lines or [note("Nothing has been paid or spent yet.")]

    def _older(self) -> None:
        self._length += self.PAGE
        self.rebuild()

    def _take_back(self, place: int) -> None:
        self.play.edit(lambda state: replace(state, delve=state.delve.take_back(place)))
