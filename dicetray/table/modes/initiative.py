"""Initiative mode."""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.mechanics import Check, Initiative, Party, Roll
from dicetray.mechanics.errors import require_one_of, require_range
from dicetray.mechanics.initiative.countdown import Countdown, Entrant
from dicetray.mechanics.initiative.draw import DRAWS, Latecomer
from dicetray.mechanics.steps import MAX_DICE
from dicetray.table.characters import MONSTERS, PLAYERS
from dicetray.table.modes.mode import Mode
from dicetray.table.state import Setup, State

USUAL_ACTIONS = 3


@dataclass(frozen=True)
class Fighter:
    """Someone who will draw, and for how many actions."""

    who: int
    actions: int = USUAL_ACTIONS

    def __post_init__(self) -> None:
        require_range("A party's actions", self.actions, 1, MAX_DICE)

    def party(self, state: State) -> Party:
        return Party(state.characters[self.who].name, self.actions)


@dataclass(frozen=True)
class InitiativeSetup(Setup):
    """Who will be in the next round, and what they draw from."""

    key: ClassVar[str] = "initiative"

    fighters: tuple[Fighter, ...] = (Fighter(PLAYERS), Fighter(MONSTERS))
    draw: str = "d20"

    def __post_init__(self) -> None:
        require_one_of("The draw", self.draw, DRAWS)

    def check(self, state: State) -> Initiative:
        return Initiative(tuple(one.party(state) for one in self.fighters), draw=self.draw)

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Initiative)
        characters, fighters = state.characters, []
        for party in check.parties:
            characters, character = characters.called(party.name)
            fighters.append(Fighter(character.id, party.actions))
        return replace(state, characters=characters).with_setup(cls(tuple(fighters), check.draw))

    def sides(self) -> dict[str, int]:
        return {str(number): one.who for number, one in enumerate(self.fighters, 1)}

    def without(self, who: int) -> "InitiativeSetup":
        return replace(self, fighters=tuple(one for one in self.fighters if one.who != who))

    def after_roll(self, state: State, roll: Roll, number: int) -> State:
        numbers = zip(self.fighters, self.check(state).numbers(roll.answers), strict=True)
        new = Countdown(self.draw, tuple(Entrant(one.who, own) for one, own in numbers))
        old = state.countdown
        return replace(state, countdown=old.followed_by(new) if old else new)


INITIATIVE = Mode("initiative", "Initiative", InitiativeSetup, (Initiative, Latecomer))
