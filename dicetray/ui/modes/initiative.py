"""The parties, and how they draw."""

from functools import partial

from dicetray.mechanics.initiative.draw import DRAWS
from dicetray.mechanics.words import count
from dicetray.table import edits
from dicetray.ui.controller import Controller
from dicetray.ui.modes.panel import Panel
from dicetray.ui.sheets.parties import JoinSheet, PartySheet
from dicetray.ui.sheets.sheet import PickSheet
from dicetray.ui.style.side_colours import party_colours
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.layouts import Pager, row


class InitiativePanel(Panel):
    def __init__(self, play: Controller) -> None:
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

    def roll_words(self) -> str:
        return "Draw again" if self.play.state.countdown else "Draw"

    def _card(self, name: str) -> Button:
        return Button(name, lambda: PartySheet(self.play, name).open(), ems=8.4)

    def _choose_draw(self) -> None:
        play = self.play
        PickSheet(
            play, "Draw from", DRAWS, play.state.setup.draw, lambda draw: play.set_up(draw=draw)
        ).open()
