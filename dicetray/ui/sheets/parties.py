"""Adding a party to initiative, and changing one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import named
from dicetray.table import edits
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.naming import people
from dicetray.ui.sheets.sheet import Sheet, heading, note, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import Flow, row
from dicetray.ui.widgets.pickers import OneOf, Stepper


class _Actions(QWidget):
    """How many actions: the usual numbers in one tap, and any other by steps or typing."""

    def __init__(self, play: Controller, value: int, change: Callable[[int], object]) -> None:
        super().__init__()
        self.value, self._change = value, change
        self._stepper = Stepper("Actions", (1, MAX_DICE), self._set, play.said.emit)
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
    WIDTH = 30

    def __init__(self, play: Controller, name: str) -> None:
        super().__init__(play, named(name))
        self._name = name

    def top(self) -> list[QWidget]:
        play = self.play
        party = next(party for party in play.state.setup.parties if party.name == self._name)
        drop = Button("Drop out", self.then_close(partial(play.edit, edits.drop_party, self._name)))
        return [
            _Actions(play, party.actions, self._set),
            row(note("New actions count from the next draw."), drop),
        ]

    def _set(self, actions: int) -> bool:
        parties = self.play.state.setup.parties
        new = (replace(one, actions=actions) if one.name == self._name else one for one in parties)
        return self.play.set_up(parties=tuple(new))


class JoinSheet(Sheet):
    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Add a party")
        self.name = Field("Party's name", "Another name")
        parties = play.state.setup.parties
        self._actions = _Actions(play, parties[-1].actions if parties else 3, lambda actions: True)

    def top(self) -> list[QWidget]:
        return [self._actions]

    def body(self) -> list[QWidget]:
        state = self.play.state
        taken = [party.name for party in state.setup.parties]
        fallen = [one.name for one in state.countdown.entrants] if state.countdown else []
        monster = next(name for n in count(1) if (name := f"Monster {n}") not in taken + fallen)
        return [
            heading("Tap who joins. In mid-round they draw at once."),
            people(self.play, self._join, extra=[monster], without=taken),
        ]

    def foot(self) -> list[QWidget]:
        add = submit("Add", lambda: self._join(self.name.text()), self.name)
        return [row(self.name, add)]

    def _join(self, name: str) -> None:
        play, actions = self.play, self._actions.value
        countdown = play.state.countdown
        if play.act(lambda: play.table.join(edits.new_party(play.state, name, actions))):
            self.name.clear()
            if play.state.countdown != countdown:  # it has drawn, and that should be seen
                self.dismiss()
