"""The parties, and how they draw."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.initiative import DRAWS
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import count, named
from dicetray.table import edits
from dicetray.ui.cast import party_colours
from dicetray.ui.panels.panel import Panel
from dicetray.ui.parts.button import Button, menu
from dicetray.ui.parts.layouts import Pager, flow, row
from dicetray.ui.parts.pickers import OneOf, Stepper
from dicetray.ui.play import Play
from dicetray.ui.sheets.naming import JoinSheet
from dicetray.ui.sheets.sheet import PickSheet, Sheet, note


class PartySheet(Sheet):
    def __init__(self, play: Play, name: str) -> None:
        super().__init__(play, named(name))
        self._name = name

    def body(self) -> list[QWidget]:
        parties = self.play.state.setup.parties
        actions = next((party.actions for party in parties if party.name == self._name), 1)
        stepper = Stepper("Actions", (1, MAX_DICE), self._set, self.play.said.emit)
        stepper.display(actions)
        quick = OneOf({n: str(n) for n in range(1, 7)}, self._pick).display(actions)
        drop = Button(
            "Drop out", self.then_close(partial(self.play.edit, edits.drop_party, self._name))
        )
        return [flow(stepper, quick, drop), note("New actions count from the next draw.")]

    def _set(self, actions: int) -> bool:
        parties = self.play.state.setup.parties
        changed = (
            replace(one, actions=actions) if one.name == self._name else one for one in parties
        )
        return self.play.set_up(parties=tuple(changed))

    def _pick(self, actions: int) -> None:
        self._set(actions)
        self.dismiss()


class InitiativePanel(Panel):
    ROLL = "Draw"

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.parties = Pager(self._card, lines=2)
        self.draw = menu(Button("", self._choose_draw, ems=8.6))
        add = Button("Add a party", lambda: JoinSheet(play).open(), key="J")
        self.everyone = Button("Add all here", partial(play.edit, edits.add_those_here))
        row(self.draw, add, self.everyone, into=self.options)
        row(self.parties, into=self)

    def refresh(self) -> None:
        state = self.play.state
        names = [party.name for party in state.setup.parties]
        self.draw.dress(DRAWS[state.setup.draw])
        self.everyone.setVisible(any(name not in names for name in state.present()))
        self.parties.hold(names)
        for party, colour in zip(state.setup.parties, party_colours(names, state), strict=True):
            self.parties.items[party.name].dress(
                colour=colour, small=count(party.actions, "action")
            )

    def _card(self, name: str) -> Button:
        return Button(name, lambda: PartySheet(self.play, name).open(), ems=8.4)

    def _choose_draw(self) -> None:
        play = self.play
        PickSheet(
            play, "Draw from", DRAWS, play.state.setup.draw, lambda draw: play.set_up(draw=draw)
        ).open()
