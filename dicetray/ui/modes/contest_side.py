"""One side of a contest: who it is, and which DP they use."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.characters import Character, Number
from dicetray.campaign.commands.contest import (
    EveryoneContests,
    OpenDice,
    SetDp,
    TakeSide,
    UseNumber,
)
from dicetray.campaign.habits import Side
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.mechanics.contest.contest import MAX_DP
from dicetray.ui.link import Link
from dicetray.ui.sheets.side import SideSheet
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.style.theme import target
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import Flow, row
from dicetray.ui.widgets.pager import Item, Pager
from dicetray.ui.widgets.pickers import QuickNumbers, Stepper


@guarded
class _Choices(QWidget):
    """Someone's numbers, or a row of plain ones if they have none, in the same place."""

    def __init__(self, numbers: Pager, quick: QuickNumbers) -> None:
        super().__init__()
        self.roomy = True  # whether it has the line nearly to itself
        self._quick = quick
        row(numbers, quick, into=self)
        self.setSizePolicy(quick.sizePolicy())

    def sizeHint(self) -> QSize:
        return self._quick.sizeHint() if self.roomy else QSize(6 * target(self), target(self))


class SideRow(QWidget):
    """The people who could take a side, its DP, and the numbers of whoever has it."""

    def __init__(self, link: Link, place: int) -> None:
        super().__init__()
        self._link, self._place = link, place
        which = ("First", "Second")[place]
        self.who = Button("", self._ask_who, ems=6.6)
        self.people, self.numbers = Pager(), Pager()
        self.other = Button(
            "…", self._ask_who, name=f"{which} side: someone else", look="quiet", ems=1
        )
        name, keys = f"{which} side's DP", ("AQ", "SW")[place]
        self.stepper = Stepper(name, (1, MAX_DP), self._set, link.say, captioned=False, keys=keys)
        self.stepper.field.checkpoint = link.checkpoint
        self.quick = QuickNumbers(name, self._set)
        self._choices = _Choices(self.numbers, self.quick)
        row(Flow(self.who, self.people, self.other, self.stepper, self._choices), into=self)

    def display(
        self, side: Side, colour: str, people: Sequence[Character] | None, ems: float
    ) -> None:
        """With no `people`, the table has none, and a button asks for a name instead."""
        state = self._link.state()
        character = state.characters[side.who]
        self.who.dress(character.name, colour=colour).setVisible(people is None)
        for part in (self.people, self.other):
            part.setVisible(people is not None)
        setup, send = state.setup(ContestSetup), self._link.send
        ours = self._place == setup.players_place(state)
        group = ours and bool(setup.people)
        items = [
            Item(
                one.id,
                one.label,
                partial(send, TakeSide(self._place, one.id)),
                own_colour(one),
                lit=one.id == side.who and not group,
            )
            for one in people or ()
        ]
        if ours and len(state.characters.present()) > 1:
            items.append(Item("everyone", "Everyone", partial(send, EveryoneContests()), lit=group))
        self.people.fit(ems).hold(items)
        numbers = state.habits.numbers(character)
        offered = self._shared(setup) if group else [self._number(one, side) for one in numbers]
        self.numbers.hold(offered).setVisible(bool(offered))
        self.quick.setVisible(
            not (offered if group else any(isinstance(one.value, int) for one in numbers))
        )
        if self._choices.roomy != (people is None):
            self._choices.roomy = people is None
            self._choices.updateGeometry()
        self.stepper.display(side.dp)
        self.quick.display(side.dp)

    def _shared(self, setup: ContestSetup) -> list[Item]:
        """The names of everyone's numbers, those that most of them have first."""
        state = self._link.state()
        owned = (state.habits.numbers(state.characters[who]) for who in setup.people)
        names = Counter(one.name for own in owned for one in own if isinstance(one.value, int))
        return [
            Item(
                name,
                name,
                partial(self._link.send, UseNumber(0, name)),
                small=f"{have} of {len(setup.people)}",
                lit=name == setup.number,
            )
            for name, have in names.most_common()
        ]

    def _number(self, number: Number, side: Side) -> Item:
        command: Command = UseNumber(self._place, number.name)
        if isinstance(number.value, str):
            command = OpenDice(side.who, number.value)
        words = f"{number.name} {number.value}"
        return Item(
            number.name, words, partial(self._link.send, command), lit=number.name == side.number
        )

    def _ask_who(self) -> None:
        SideSheet(self._link, self._place).open()

    def _set(self, dp: int) -> bool:
        return self._link.send(SetDp(self._place, dp))
