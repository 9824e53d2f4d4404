"""Commands that change the characters and the foes."""

from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Edit
from dicetray.campaign.character_text import MAX_COUNT, Written
from dicetray.campaign.characters import COLOURS, Characters, typed_name
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.modes.initiative import InitiativeSetup
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.words import count, named

_TAKEN = "That name is taken."


@dataclass(frozen=True)
class AddCharacters(Edit):
    """Add all of these or none. Someone who is there already has their numbers updated.

    One foe on its own comes into the scene. A list of them waits to be brought in.
    """

    written: tuple[Written, ...]
    foes: bool = False

    def apply(self, state: State) -> State:
        characters = state.characters
        for one in self.written:
            characters, old = characters.called(one.name)
            if old.listed and old.foe != self.foes:
                raise RuleError(
                    f"{named(old.name)} is already a {'foe' if old.foe else 'character'}."
                )
            if (one.count or 1) > 1 and not self.foes:
                raise RuleError(f"{named(one.name)} has a count, which only foes can have.")
            new = replace(old.knowing(one.numbers), count=one.count or old.count)
            if old.listed:
                characters = characters.changed(new)
            else:
                here = not self.foes or len(self.written) == 1
                # They may come from the other list, and this one could not switch these off.
                if self.foes:
                    new = replace(new, own_dice=False)
                else:
                    new = replace(new, count=1, veiled=False)
                characters = characters.enlisted(
                    replace(new, name=one.name, foe=self.foes, here=here)
                )
        return replace(state, characters=characters)


@dataclass(frozen=True)
class SetNumbers(Deletion):
    """Replace all of someone's numbers."""

    who: int
    numbers: tuple[tuple[str, int | str], ...]

    def said(self, state: State) -> str:
        old = state.characters[self.who]
        lost = [one.name for one in old.numbers if one.name not in dict(self.numbers)]
        return f"Forgot {count(len(lost), 'number')} of {named(old.name)}'s." if lost else ""

    def apply(self, state: State) -> State:
        new = replace(state.characters[self.who], numbers=()).knowing(self.numbers)
        return state.with_character(new)


@dataclass(frozen=True)
class SetCount(Edit):
    """Say how many there are of a foe."""

    who: int
    count: int

    def apply(self, state: State) -> State:
        require_range("The count", self.count, 1, MAX_COUNT)
        return state.with_character(replace(state.characters[self.who], count=self.count))


@dataclass(frozen=True)
class AddCharacter(Edit):
    """Put a bare name on a list. If it was there before, its purse and saved rolls return."""

    name: str
    foe: bool = False

    def apply(self, state: State) -> State:
        name = typed_name(self.name)
        if (found := state.characters.find(name)) and found.listed:
            raise RuleError(_TAKEN)
        return AddCharacters((Written(name, None, ()),), self.foe).apply(state)


@dataclass(frozen=True)
class RemoveCharacter(Deletion):
    """Take someone off their list."""

    who: int

    def said(self, state: State) -> str:
        return f"Removed {named(state.characters[self.who].name)}."

    def apply(self, state: State) -> State:
        gone = replace(state.characters[self.who], listed=False)
        return _without(state.with_character(gone), self.who)


@dataclass(frozen=True)
class Rename(Edit):
    """Give someone a new name. Past rolls stay theirs, and still show the old one."""

    who: int
    name: str

    def apply(self, state: State) -> State:
        name = typed_name(self.name)
        others = (one for one in state.characters if one.listed and one.id != self.who)
        if any(one.name.casefold() == name.casefold() for one in others):
            raise RuleError(_TAKEN)
        return state.with_character(replace(state.characters[self.who], name=name))


@dataclass(frozen=True)
class NextColour(Edit):
    """Give someone the next of the colours."""

    who: int

    def apply(self, state: State) -> State:
        old = state.characters[self.who]
        return state.with_character(replace(old, colour=(old.colour + 1) % COLOURS))


@dataclass(frozen=True)
class Veil(Edit):
    """Keep these foes' numbers and dice from the players, or stop."""

    people: tuple[int, ...]
    veiled: bool

    def apply(self, state: State) -> State:
        everyone = (
            replace(one, veiled=self.veiled) if one.id in self.people else one
            for one in state.characters
        )
        return replace(state, characters=Characters(tuple(everyone)))


@dataclass(frozen=True)
class UseOwnDice(Edit):
    """Say whether someone always throws real dice."""

    who: int
    own_dice: bool

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.who], own_dice=self.own_dice))


@dataclass(frozen=True)
class MarkHere(Edit):
    """Say whether a character is here tonight, or a foe is in the scene."""

    who: int
    here: bool

    def apply(self, state: State) -> State:
        state = state.with_character(replace(state.characters[self.who], here=self.here))
        return state if self.here else _without(state, self.who)


def _without(state: State, who: int) -> State:
    """Someone who has gone leaves the round too, and is no longer counted as dropped out."""
    setup = state.setup(InitiativeSetup).without(who)
    setup = replace(setup, out=tuple(one for one in setup.out if one != who))
    return replace(state, countdown=state.countdown and state.countdown.drop(who)).with_setup(setup)
