"""A card on which one number at a time is changed, added or dropped."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.character_text import MAX_VALUE, Numbers, read_typed_number, work_out
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import short_name
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.number_card import NumberCard


class CommittingField(Field):
    """A field whose text takes effect on Return, or before a tap on any button."""

    def __init__(self, name: str, hint: str, apply: Callable[[], bool], ems: float = 7) -> None:
        super().__init__(name, hint, ems)
        self._apply = apply
        self.returnPressed.connect(self.commit)

    def commit(self) -> bool:
        return self._apply()


class CardEditor(QWidget):
    """The card, over a row that edits the number which was tapped, or else adds a new one.

    `change` is given all the numbers as they would be. It returns False if they are refused.
    """

    def __init__(self, change: Callable[[Numbers], bool], say: Callable[[str], object]) -> None:
        super().__init__()
        self._change, self._say = change, say
        self._numbers: dict[str, int | str] = {}
        self._chosen = ""
        self.card = NumberCard()
        self.card.tapped.connect(lambda name: self.choose("" if name == self._chosen else name))
        self.name = CommittingField("The number's name", "A new number", self.commit)
        self.value = CommittingField("Its value", "7 or d6+1", self.commit, ems=7.5)
        self.value.setAlignment(CENTRE)
        self.value.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._less = Button("−", partial(self._step_value, -1), name="One less", ems=1)
        self._more = Button("+", partial(self._step_value, 1), name="One more", ems=1)
        self._drop = Button("Drop", self._drop_chosen, name="Drop this number", ems=4)
        self._finish = Button("Add", self._finish_number, ems=4)
        for button in (self._less, self._more):
            button.setAutoRepeat(True)
        controls = row(self.name, self._less, self.value, self._more, self._drop, self._finish)
        column(self.card, controls, into=self)

    def display(self, numbers: Numbers) -> None:
        if numbers != tuple(self._numbers.items()) or not numbers:
            self._numbers = dict(numbers)
            self.choose(self._chosen)

    def choose(self, name: str) -> None:
        """Put this number in the row, or make the row ready for a new one."""
        self._chosen = name if name in self._numbers else ""
        value = self._numbers.get(self._chosen, "")
        shown = self._numbers | dict(work_out(tuple(self._numbers.items())))
        self.card.display(list(shown.items()), lit={self._chosen})
        for field, text in ((self.name, self._chosen), (self.value, str(value))):
            field.setText(text)
            field.setCursorPosition(0)
        self._less.set_enabled(isinstance(value, int) and value > -MAX_VALUE)
        self._more.set_enabled(isinstance(value, int) and value < MAX_VALUE)
        self._drop.set_enabled(bool(self._chosen))
        self._finish.display("OK" if self._chosen else "Add")

    def commit(self) -> bool:
        """Apply what is typed in the row. If it is refused, say why and return False."""
        typed = self.name.text().strip(), self.value.text().strip()
        if typed == (self._chosen, str(self._numbers.get(self._chosen, ""))):
            return True
        try:
            name, value = read_typed_number(*typed, known=self._numbers)
            if name != self._chosen and name in self._numbers:
                raise RuleError(f"There is a number named {short_name(name)} already.")
        except RuleError as error:
            self._say(str(error))
            return False
        return self._put_number(name, value)

    def _put_number(self, name: str, value: int | str) -> bool:
        """Put the number in the chosen one's place, or at the end. Returns False if refused."""
        chosen, pairs = self._chosen, list(self._numbers.items())
        place = list(self._numbers).index(chosen) if chosen else len(pairs)
        pairs[place : place + 1] = [(name, value)]
        if changed := self._change(tuple(pairs)):
            self.choose(name if chosen else "")
        return changed

    def _step_value(self, by: int) -> None:
        if isinstance(value := self._numbers.get(self._chosen), int):
            self._put_number(self._chosen, value + by)

    def _drop_chosen(self) -> None:
        self._change(tuple(pair for pair in self._numbers.items() if pair[0] != self._chosen))

    def _finish_number(self) -> None:
        if not self.commit():
            return
        if self._chosen:
            self.choose("")
        else:
            self.name.setFocus()
