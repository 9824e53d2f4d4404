"""Adding a party to initiative, and changing one."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.characters import ACTIONS, Character
from dicetray.campaign.commands.initiative import DropOut, Join, SetActions
from dicetray.campaign.modes.initiative import USUAL_ACTIONS, InitiativeSetup
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import named
from dicetray.ui.link import Link
from dicetray.ui.sheets.people import people
from dicetray.ui.sheets.sheet import Sheet, heading, note, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import Flow, row
from dicetray.ui.widgets.pickers import OneOf, Stepper


class _Actions(QWidget):
    """How many actions: the usual numbers in one tap, and any other by steps or typing."""

    def __init__(
        self, say: Callable[[str], object], value: int, change: Callable[[int], object]
    ) -> None:
        super().__init__()
        self.value, self._change = value, change
        self._stepper = Stepper("Actions", (1, MAX_DICE), self._set, say)
        self._quick = OneOf({n: str(n) for n in range(1, 7)}, self._set)
        row(Flow(self._stepper, self._quick), into=self)
        self._show()

    def _set(self, actions: int) -> bool:
        accepted = self._change(actions) is not False
        if accepted:
            self.value = actions
            self._show()
        return accepted

    def _show(self) -> None:
        self._stepper.display(self.value)
        self._quick.display(self.value)


class PartySheet(Sheet):
    """One party's actions, and its way out of the round."""

    WIDTH = 30

    def __init__(self, link: Link, who: int) -> None:
        super().__init__(link, named(link.state().characters[who].name))
        self._who = who

    def top(self) -> list[QWidget]:
        link, who = self.link, self._who
        fighter = next(
            one for one in link.state().setup(InitiativeSetup).fighters if one.who == who
        )
        each = link.state().characters[who].number(ACTIONS) or fighter.actions
        drop = Button("Drop out", self.then_close(partial(link.send, DropOut(who))))
        return [
            _Actions(link.say, each, lambda actions: link.send(SetActions(who, actions))),
            row(note("New actions count from the next draw."), drop),
        ]


class JoinSheet(Sheet):
    """Who joins initiative, and with how many actions."""

    SHOWS = Part.SETUPS

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Add a party")
        self.name = Field("Party's name", "Another name")
        fighters = link.state().setup(InitiativeSetup).fighters
        usual = fighters[-1].actions if fighters else USUAL_ACTIONS
        self._actions = _Actions(link.say, usual, lambda actions: True)

    def top(self) -> list[QWidget]:
        return [self._actions]

    def body(self) -> list[QWidget]:
        state = self.link.state()
        taken = [one.who for one in state.setup(InitiativeSetup).fighters]
        fallen = [one.who for one in state.countdown.entrants] if state.countdown else []
        used = {state.characters[who].name.casefold() for who in taken + fallen}
        monster = next(f"Monster {n}" for n in count(1) if f"monster {n}" not in used)
        free = [
            one
            for one in (*state.characters.present(), *state.characters.foes())
            if one.id not in taken
        ]
        return [
            heading("Tap who joins. In mid-round they draw at once."),
            people([*free, Character(0, monster, listed=False)], lambda one: self._join(one.name)),
        ]

    def foot(self) -> list[QWidget]:
        add = submit("Add", lambda: self._join(self.name.text()), self.name)
        return [row(self.name, add)]

    def _join(self, name: str) -> None:
        countdown = self.link.state().countdown
        if self.link.send(Join(name, self._actions.value)):
            self.name.clear()
            if self.link.state().countdown != countdown:  # it has drawn, and that should be seen
                self.dismiss()
