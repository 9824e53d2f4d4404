"""The portal's dungeons, the map bounty, and each character's purse."""

from dataclasses import replace
from functools import partial
from typing import Any

from dicetray.table.ledger import MAX_BOUNTY, MAX_ROOMS
from dicetray.ui.controller import Controller
from dicetray.ui.modes.panel import Panel
from dicetray.ui.sheets.delve import DungeonsSheet, LedgerSheet, SpendSheet
from dicetray.ui.style.side_colours import party_colours
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, Pager, column, row
from dicetray.ui.widgets.pickers import Stepper


class DelvePanel(Panel):
    def __init__(self, play: Controller) -> None:
        super().__init__(play)
        self.rooms = Stepper("Rooms", (0, MAX_ROOMS), partial(self._set, "rooms"), play.said.emit)
        self.bounty = Stepper(
            "sp a room", (1, MAX_BOUNTY), partial(self._set, "bounty"), play.said.emit
        )
        self.pay = Button("Pay for the map", self._pay, ems=11)
        self.kept = Label(size=0.92, tone="muted")
        self.purses = Pager(self._purse)
        ledger = Button("Ledger", lambda: LedgerSheet(play).open())
        row(Button("Dungeons", lambda: DungeonsSheet(play).open()), into=self.options)
        column(Flow(self.rooms, self.bounty, self.pay, self.kept, ledger), self.purses, into=self)

    def refresh(self) -> None:
        state = self.play.state
        delve, present = state.delve, state.present()
        self.rooms.display(delve.rooms)
        self.bounty.display(delve.bounty)
        due = present and delve.rooms
        self.pay.dress(
            small=f"{delve.share(len(present)):,} sp each to {len(present)} here" if due else ""
        )
        kept = f"{delve.remainder:,} sp kept for the next payout. " if delve.remainder else ""
        self.kept.setText(
            kept + ("Tap a name to spend." if state.roster else "Add the party under Players.")
        )
        names = [*present, *(player.name for player in state.roster if not player.here)]
        self.purses.hold(names)
        for name, colour in zip(names, party_colours(names, state), strict=True):
            purse = f"{delve.cash(name):,} sp · {delve.xp(name):,} XP"
            self.purses.items[name].dress(
                colour=colour, small=purse if name in present else f"away · {purse}"
            )

    def _purse(self, name: str) -> Button:
        return Button(name, lambda: SpendSheet(self.play, name).open(), ems=10)

    def _set(self, field: str, value: int) -> bool:
        change: dict[str, Any] = {field: value}
        return self.play.edit(replace, delve=replace(self.play.state.delve, **change))

    def _pay(self) -> None:
        self.play.edit(lambda state: replace(state, delve=state.delve.pay(state.present())))
