"""Contest mode's controls."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.contest.contest import MAX_DP, METHODS, SIDES
from dicetray.table.change import Part
from dicetray.table.commands.contest import Carry, SetDp, SwapSides
from dicetray.table.modes.contest import ContestSetup
from dicetray.table.view import side_tints
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.sheets.method import MethodSheet
from dicetray.ui.sheets.side import SideSheet
from dicetray.ui.style.side_colours import side_colours
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.pickers import QuickNumbers, Stepper


class SideRow(QWidget):
    """One side: who it is, and its DP."""

    def __init__(self, link: Link, place: int) -> None:
        super().__init__()
        self._link, self._place = link, place
        name = f"{('First', 'Second')[place]} side's DP"
        self.who = Button("", lambda: SideSheet(link, place).open(), ems=6.6)
        keys = ("AQ", "SW")[place]
        self.stepper = Stepper(name, (1, MAX_DP), self._set, link.say, captioned=False, keys=keys)
        self.quick = QuickNumbers(name, self._set)
        self.carry = Button("", self._carry, key="ED"[place], ems=5.2)
        row(Flow(self.who, self.stepper, self.quick), into=self)

    def refresh(self, colour: str) -> None:
        state = self._link.state()
        side = state.setup(ContestSetup).pair[self._place]
        name, in_hand = state.characters[side.who].name, state.winnings.in_hand(side.who)
        self.who.dress(name, colour=colour)
        self.stepper.display(side.dp)
        self.quick.display(side.dp)
        self.carry.dress(f"Carry +{in_hand}", lit=side.carry > 0, small=name)
        self.carry.setVisible(in_hand > 0)

    def _set(self, dp: int) -> bool:
        return self._link.send(SetDp(self._place, dp))

    def _carry(self) -> None:
        state = self._link.state()
        side = state.setup(ContestSetup).pair[self._place]
        self._link.send(Carry(self._place, 0 if side.carry else state.winnings.in_hand(side.who)))


class ContestPanel(Panel):
    """The two sides, and the method."""

    SHOWS = Panel.SHOWS | Part.WINNINGS

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.sides = SideRow(link, 0), SideRow(link, 1)
        self.method = menu(Button("", lambda: MethodSheet(link).open(), ems=7.4))
        swap = Button("Swap", partial(link.send, SwapSides()), key="X")
        row(self.method, swap, *(side.carry for side in self.sides), into=self.options)
        column(*self.sides, into=self)

    def refresh(self) -> None:
        state = self.link.state()
        setup = state.setup(ContestSetup)
        notes = [f"marker {setup.marker}"] if setup.method == "bonus-dice" else []
        notes += [f"tie: {setup.tie}"] if setup.tie != "stand" else []
        self.method.dress(METHODS[setup.method].label, small=", ".join(notes))
        colours = side_colours(side_tints(state, setup.sides()))
        for name, side in zip(SIDES, self.sides, strict=True):
            side.refresh(colours[name])
