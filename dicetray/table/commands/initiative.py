"""Commands that say who fights, and that run the round."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.mechanics import RuleError
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.mechanics.steps import values
from dicetray.mechanics.words import named
from dicetray.table.characters import PLAYERS
from dicetray.table.commands.rolling import logged, rolled
from dicetray.table.commands.undo import Deletion
from dicetray.table.modes.initiative import USUAL_ACTIONS, Fighter, InitiativeSetup
from dicetray.table.state import State
from dicetray.table.table import Command, Edit, InTray, Result, Table


@dataclass(frozen=True)
class Join(Command):
    """Add a party. In mid-round it draws at once, and the others keep their numbers."""

    name: str
    actions: int

    def run(self, table: Table) -> Result:
        state, countdown = table.state, table.state.countdown
        characters, character = state.characters.called(self.name)
        setup, new = state.setup(InitiativeSetup), Fighter(character.id, self.actions)
        if new.who in setup.sides().values():
            raise RuleError("That name is taken.")
        setup = replace(setup, fighters=(*setup.fighters, new))
        state = replace(state, characters=characters).with_setup(setup)
        if not (countdown and countdown.remaining()) or countdown.has(new.who):
            return Result(state, InTray())
        roll = Latecomer(new.party(state), countdown.draw, countdown.out()).roll(table.source)
        state = replace(state, countdown=countdown.join(new.who, values(roll.answers[0])))
        return logged(table, state, roll, {"1": new.who})


@dataclass(frozen=True)
class AddThoseHere(Edit):
    """Each player gets a party of their own, in place of the one that stands for them all."""

    def apply(self, state: State) -> State:
        present, setup = state.characters.present(), state.setup(InitiativeSetup)
        if not present:
            raise RuleError("Nobody is here: mark who is here under Players.")
        actions = {one.who: one.actions for one in setup.fighters}
        each = actions.pop(PLAYERS, USUAL_ACTIONS)
        new = tuple(Fighter(one.id, each) for one in present if one.id not in actions)
        return state.with_setup(replace(setup, fighters=new + setup.without(PLAYERS).fighters))


@dataclass(frozen=True)
class SetActions(Edit):
    """Change how many actions a party has, from the next draw."""

    who: int
    actions: int

    def apply(self, state: State) -> State:
        setup, new = state.setup(InitiativeSetup), Fighter(self.who, self.actions)
        fighters = tuple(new if one.who == self.who else one for one in setup.fighters)
        return state.with_setup(replace(setup, fighters=fighters))


@dataclass(frozen=True)
class DropOut(Deletion):
    """A party leaves the round, if one is on, and the next."""

    who: int

    def said(self, state: State) -> str:
        return f"Dropped {named(state.characters[self.who].name)}."

    def apply(self, state: State) -> State:
        countdown = state.countdown.drop(self.who) if state.countdown else None
        setup = state.setup(InitiativeSetup).without(self.who)
        return replace(state, countdown=countdown).with_setup(setup)


@dataclass(frozen=True)
class NewRound(Command):
    """Draw initiative again, from whichever mode."""

    throws: ClassVar[bool] = True

    def run(self, table: Table) -> Result:
        return rolled(table, table.state.setup(InitiativeSetup))


@dataclass(frozen=True)
class NextAction(Edit):
    """Put the action that is up aside."""

    def apply(self, state: State) -> State:
        return replace(state, countdown=state.countdown and state.countdown.put_aside())


@dataclass(frozen=True)
class StepBack(Edit):
    """Undo the last Next; before the first, undo the redraw."""

    def apply(self, state: State) -> State:
        return replace(state, countdown=state.countdown and state.countdown.step_back())


@dataclass(frozen=True)
class EndRound(Deletion):
    """Put the countdown away."""

    def said(self, state: State) -> str:
        return "Ended the round." if state.countdown and state.countdown.remaining() else ""

    def apply(self, state: State) -> State:
        return replace(state, countdown=None)
