"""Commands that set up a contest's sides."""

from dataclasses import dataclass, replace

from dicetray.table.modes.contest import ContestSetup
from dicetray.table.state import State
from dicetray.table.table import Command, Edit, InTray, Result, Table


@dataclass(frozen=True)
class SetDp(Command):
    """Give a side its DP."""

    place: int
    dp: int

    def run(self, table: Table) -> Result:
        setup = table.state.setup(ContestSetup)
        setup = setup.with_side(self.place, replace(setup.pair[self.place], dp=self.dp))
        return Result(table.state.with_setup(setup), InTray())


@dataclass(frozen=True)
class NameSide(Edit):
    """Put whoever has this name on a side."""

    place: int
    name: str

    def apply(self, state: State) -> State:
        characters, character = state.characters.called(self.name)
        setup = state.setup(ContestSetup).placing(self.place, character.id)
        return replace(state, characters=characters).with_setup(setup)


@dataclass(frozen=True)
class SwapSides(Edit):
    """The sides change places."""

    def apply(self, state: State) -> State:
        setup = state.setup(ContestSetup)
        return state.with_setup(replace(setup, pair=(setup.pair[1], setup.pair[0]), actor=0))


@dataclass(frozen=True)
class Carry(Edit):
    """Add so many of a side's successes to its DP."""

    place: int
    successes: int

    def apply(self, state: State) -> State:
        setup = state.setup(ContestSetup)
        side = replace(setup.pair[self.place], carry=self.successes)
        return state.with_setup(setup.with_side(self.place, side))
