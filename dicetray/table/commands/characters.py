"""Commands that change the roster."""

from dataclasses import dataclass, replace

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import named
from dicetray.table.characters import COLOURS, typed_name
from dicetray.table.commands.undo import Deletion
from dicetray.table.state import State
from dicetray.table.table import Edit

_TAKEN = "That name is taken."


@dataclass(frozen=True)
class AddCharacter(Edit):
    """Put a name on the roster. If it was there before, its purse and saved rolls return."""

    name: str

    def apply(self, state: State) -> State:
        characters, character = state.characters.called(self.name)
        if character.listed:
            raise RuleError(_TAKEN)
        character = replace(character, name=typed_name(self.name))
        return replace(state, characters=characters.enlisted(character))


@dataclass(frozen=True)
class RemoveCharacter(Deletion):
    """Take someone off the roster."""

    who: int

    def said(self, state: State) -> str:
        return f"Removed {named(state.characters[self.who].name)}."

    def apply(self, state: State) -> State:
        gone = replace(state.characters[self.who], listed=False)
        return replace(state, characters=state.characters.changed(gone))


@dataclass(frozen=True)
class Rename(Edit):
    """Give someone a new name. Past rolls stay theirs, and still show the old one."""

    who: int
    name: str

    def apply(self, state: State) -> State:
        name = typed_name(self.name)
        others = (one for one in state.characters.roster() if one.id != self.who)
        if any(one.name.casefold() == name.casefold() for one in others):
            raise RuleError(_TAKEN)
        renamed = replace(state.characters[self.who], name=name)
        return replace(state, characters=state.characters.changed(renamed))


@dataclass(frozen=True)
class NextColour(Edit):
    """Give someone the next of the colours."""

    who: int

    def apply(self, state: State) -> State:
        old = state.characters[self.who]
        new = replace(old, colour=(old.colour + 1) % COLOURS)
        return replace(state, characters=state.characters.changed(new))


@dataclass(frozen=True)
class MarkHere(Edit):
    """Say whether someone is here tonight."""

    who: int
    here: bool

    def apply(self, state: State) -> State:
        marked = replace(state.characters[self.who], here=self.here)
        return replace(state, characters=state.characters.changed(marked))
