"""Two sides and their DP."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.contest.contest import MAX_DP, METHODS, SIDES
from dicetray.table import edits
from dicetray.ui.controller import Controller
from dicetray.ui.modes.panel import Panel
from dicetray.ui.sheets.method import MethodSheet
from dicetray.ui.sheets.naming import SideSheet
from dicetray.ui.style.side_colours import cast_for
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.pickers import QuickNumbers, Stepper


class Side(QWidget):
    def __init__(self, play: Controller, place: int) -> None:
        super().__init__()
        self._play, self._place = play, place
        which = ("First", "Second")[place]
        self.who = Button("", lambda: SideSheet(play, place).open(), ems=6.6)
        self.stepper = Stepper(
            f"{which} side's DP",
            (1, MAX_DP),
            self._set,
            play.said.emit,
            captioned=False,
            keys=("AQ", "SW")[place],
        )
        self.quick = QuickNumbers(f"{which} side's DP", self._set)
        self.carry = Button("", self._carry, key="ED"[place], ems=5.2)
        row(Flow(self.who, self.stepper, self.quick), into=self)

    def refresh(self) -> None:
        state, place = self._play.state, self._place
        contest = state.setup.contest
        name, colour = contest.names[place], cast_for(contest, "", state)[SIDES[place]]
        self.who.dress(name, colour=colour)
        self.stepper.display(contest.dps[place])
        self.quick.display(contest.dps[place])
        in_hand = state.can_carry(place)
        self.carry.dress(f"Carry +{in_hand}", lit=state.setup.carry[place], small=name)
        self.carry.setVisible(in_hand > 0)

    def _set(self, dp: int) -> bool:
        return self._play.revise("contest", **{SIDES[self._place]: dp})

    def _carry(self) -> None:
        carry = list(self._play.state.setup.carry)
        carry[self._place] = not carry[self._place]
        self._play.set_up(carry=tuple(carry))


class ContestPanel(Panel):
    def __init__(self, play: Controller) -> None:
        super().__init__(play)
        self.sides = Side(play, 0), Side(play, 1)
        self.method = menu(Button("", lambda: MethodSheet(play).open(), ems=7.4))
        swap = Button("Swap", partial(play.edit, edits.swap_sides), key="X")
        row(self.method, swap, *(side.carry for side in self.sides), into=self.options)
        column(*self.sides, into=self)

    def refresh(self) -> None:
        contest = self.play.state.setup.contest
        notes = [f"marker {contest.marker}"] if contest.method == "bonus-dice" else []
        notes += [f"tie: {contest.tie}"] if contest.tie != "stand" else []
        self.method.dress(METHODS[contest.method].label, small=", ".join(notes))
        for side in self.sides:
            side.refresh()
