"""A control for each kind of input that a game's roll can have."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.commands.setting_up import SetChoice
from dicetray.campaign.request import TARGETS
from dicetray.campaign.state import State
from dicetray.mechanics.games import Input, Sum, Value
from dicetray.mechanics.words import with_sign
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import shelf
from dicetray.ui.sheets.weapons import WeaponsSheet
from dicetray.ui.style.lettering import LEFT, RIGHT, paint_text, text_width
from dicetray.ui.style.shapes import with_opacity
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, width_for
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.pickers import QuickNumbers, Stepper
from dicetray.ui.widgets.shelf import Item

_SHORT_CHOICE = 3  # options, all of which stay in view: More would take the room of one


class Control(QWidget):
    """The control for one input. It is made for that input's key, and then shows each new value."""

    def __init__(self, link: Link, first: Input) -> None:
        super().__init__()
        self.link, self.input = link, first

    def display(self, shown: Input) -> None:
        self.input = shown

    def widths(self) -> tuple[int, int]:
        """The least width that it can work in, and the most that it can use."""
        return (self.sizeHint().width(),) * 2

    def choose(self, value: Value) -> bool:
        return self.link.send(SetChoice(self.input.key, value))


class NumberControl(Control):
    """A stepper."""

    def __init__(self, link: Link, first: Input) -> None:
        super().__init__(link, first)
        self.stepper = Stepper(first.label, (first.low, first.high), self.choose, link.say)
        self.stepper.field.checkpoint = link.checkpoint
        row(self.stepper, into=self)

    def display(self, shown: Input) -> None:
        super().display(shown)
        assert isinstance(shown.value, int)
        self.stepper.display(shown.value)


class SwitchControl(Control):
    """A button that is on or off."""

    def __init__(self, link: Link, first: Input) -> None:
        super().__init__(link, first)
        self.button = Button(first.label, lambda: self.choose(not self.input.value))
        row(self.button, into=self)

    def display(self, shown: Input) -> None:
        super().display(shown)
        self.button.display(lit=bool(shown.value))


class ChoiceControl(Control):
    """A button for each option."""

    def __init__(self, link: Link, first: Input) -> None:
        super().__init__(link, first)
        self.options = shelf(link, first.label)
        row(self.options, into=self)

    def display(self, shown: Input) -> None:
        super().display(shown)
        self.options.display(self.items())

    def items(self) -> list[Item]:
        """If room is short, the options that are on the roller's sheet stay, such as skills."""
        state = self.link.state()
        people = state.people_of(state.request, self.input.key)
        own = {number.name for who in people for number in state.characters[who].numbers}
        return [
            Item(
                one.key,
                one.label,
                partial(self.choose, one.key),
                small=one.detail,
                lit=one.key == self.input.value,
                preferred=one.key.casefold() in own,
            )
            for one in self.input.options
        ]

    def widths(self) -> tuple[int, int]:
        most = self.options.natural_width()
        is_short = self.input.kind == "choice" and len(self.input.options) <= _SHORT_CHOICE
        return min(most, (18 if is_short else 10) * em(self)), most


class WeaponControl(ChoiceControl):
    """A button for each weapon, and one that sets up several attacks or other dice.

    A lone weapon is no choice, so its own button does that.
    """

    def items(self) -> list[Item]:
        assert isinstance(self.input.value, tuple)
        picked, options = Counter(self.input.value), {one.key: one for one in self.input.options}
        items = []
        for key in dict.fromkeys((*options, *picked)):
            label, dice = (options[key].label, options[key].detail) if key in options else (key, "")
            dice = dice or self.input.label.lower()  # plain dice do not say what they are for
            small = f"{picked[key]} × {dice}".strip() if picked[key] > 1 else dice
            ems = width_for(label, f"0 × {dice}", 0, 100, 100) / 100
            choose = partial(self.choose, (key,))
            items.append(Item(key, label, choose, "", small, key in picked, ems))
        if len(items) == 1 and items[0].lit:
            return [replace(items[0], action=self._open_sheet, ems=items[0].ems + 1, is_menu=True)]
        return [
            *items,
            Item(None, "Several", self._open_sheet, small="or other dice", ems=6.6, is_menu=True),
        ]

    def _open_sheet(self) -> None:
        WeaponsSheet(self.link, self.input.key).open()


class _SumButton(Button):
    """A name over the terms of a sum, and the total in large type."""

    person = total = ""

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        unit = em(self)
        box.adjust(0.4 * unit, 0, -0.4 * unit, 0)
        if self.total:
            paint_text(painter, box, self.total, 1.9 * unit, ink, "display", RIGHT)
            box.setRight(box.right() - text_width(self.total, 1.9 * unit, "display") - 0.5 * unit)
        if self.small:
            below = box.translated(0, 0.56 * unit)
            paint_text(
                painter, below, self.small, 0.82 * unit, with_opacity(ink, 0.85), "text", LEFT, 0.75
            )
            box.translate(0, -0.44 * unit)
        paint_text(painter, box, self.person, 1.05 * unit, ink, "bold", LEFT, 0.75)


@guarded
class SumControl(Control):
    """One side's DP: a button that opens their card, and − and +.

    With no characters, a strip of plain numbers is beside it.
    """

    open_card: Callable[[str], object]

    def __init__(self, link: Link, first: Input) -> None:
        super().__init__(link, first)
        as_target = first.key.startswith(TARGETS)
        name, keys = ("Second side's DP", "SW") if as_target else ("First side's DP", "AQ")
        self.who = _SumButton(
            "", lambda: self.open_card(self.input.key), name=f"{name}: the card", ems=1
        )
        self.who.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.stepper = Stepper(
            name, (1, first.high), self._set_dp, link.say, captioned=False, keys=keys
        )
        self.stepper.field.checkpoint = link.checkpoint
        self._name = name
        self._quick: QuickNumbers | None = None
        self._has_strip = False
        row(self.who, self.stepper, into=self)

    def show_strip(self, wanted: bool) -> None:
        if wanted and not self._quick:
            self._quick = QuickNumbers(self._name, self._set_dp)
            if layout := self.layout():
                layout.addWidget(self._quick)
        if self._quick and wanted != self._has_strip:
            self._quick.setVisible(wanted)
            policy = QSizePolicy.Policy.Fixed if wanted else QSizePolicy.Policy.Expanding
            self.who.setSizePolicy(policy, QSizePolicy.Policy.Preferred)
            self.who.ems = 5.6 if wanted else 1
        self._has_strip = wanted

    def display(self, shown: Input) -> None:
        super().display(shown)
        assert isinstance(shown.value, Sum)
        state, picked = self.link.state(), shown.value
        people = state.people_of(state.request, shown.key)
        name = shown.label if len(people) == 1 else "Each"
        dp = (shown.total or 1) if picked.names else picked.plus
        has_field = not picked.names
        total = str(dp) if picked.names and len(people) == 1 else ""
        self.who.person, self.who.total = name, total
        terms = sum_in_words(state, people, picked, shown.total)
        self.who.display(f"{name} {total}".strip(), small=terms)
        self.stepper.field.setVisible(has_field)
        self.stepper.display(dp)
        if self._quick:
            self._quick.display(dp)

    def widths(self) -> tuple[int, int]:
        buttons, unit = 2 * tap_size(self), em(self)
        return buttons + 8 * unit, 1_000 * unit if self._has_strip else buttons + 17 * unit

    def sizeHint(self) -> QSize:
        return QSize(self.widths()[0], tap_size(self))

    def _set_dp(self, dp: int) -> bool:
        picked = self.input.value
        assert isinstance(picked, Sum)
        more = dp - self.stepper.field.value
        return self.choose(
            replace(picked, plus=picked.plus + more) if picked.names else Sum((), dp)
        )


def sum_in_words(state: State, people: tuple[int, ...], picked: Sum, total: int | None) -> str:
    """A sum as "adroitness 4 + axes 4 +1", with any successes that are carried into it.

    Several people's numbers differ, so their sum has only the names.
    """
    plus = f" {with_sign(picked.plus)}" if picked.names and picked.plus else ""
    if len(people) != 1:
        return " + ".join(picked.names) + plus
    numbers = dict(state.characters[people[0]].person.numbers)
    words = " + ".join(f"{name} {numbers.get(name, '?')}" for name in picked.names) + plus
    values = [value for name in picked.names if isinstance(value := numbers.get(name), int)]
    carried = (total or 0) - picked.plus - sum(values)
    if carried > 0 and len(values) == len(picked.names):
        return f"{words} + {carried} carried".strip()
    return words


CONTROLS: dict[str, type[Control]] = {
    "number": NumberControl,
    "switch": SwitchControl,
    "choice": ChoiceControl,
    "dice": WeaponControl,
    "sum": SumControl,
}
