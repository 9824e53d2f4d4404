"""Initiative mode."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from dicetray.campaign.characters import ACTIONS, MONSTERS, PLAYERS, Character
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.state import Setup, State
from dicetray.mechanics import Check, Initiative, Party, Roll, RuleError
from dicetray.mechanics.errors import require_one_of, require_range
from dicetray.mechanics.initiative.countdown import Countdown, Entrant
from dicetray.mechanics.initiative.draw import DRAWS, Latecomer
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import MAX_DICE

USUAL_ACTIONS = 3
MAX_PARTIES = 20  # more cannot be read on the felt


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
    tie: str = "lot"
    out: tuple[int, ...] = ()  # those who are here, but have dropped out

    def __post_init__(self) -> None:
        require_one_of("The draw", self.draw, DRAWS)

    def require_few(self) -> None:
        if len(self.fighters) > MAX_PARTIES:
            raise RuleError(
                f"A round holds at most {MAX_PARTIES} parties, not {len(self.fighters)}: "
                "drop some, or give foes of one kind a count."
            )

    def check(self, state: State) -> Initiative:
        self.require_few()
        parties = tuple(one.party(state) for one in self.fighters)
        return Initiative(parties, draw=self.draw, tie=self.tie)

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Initiative)
        characters, fighters = state.characters, []
        for party in check.parties:
            characters, character = characters.called(party.name)
            fighters.append(Fighter(character.id, party.actions))
        people = {one.who for one in fighters}
        out = tuple(one.id for one in characters.present() if one.id not in people)
        setup = cls(tuple(fighters), check.draw, check.tie, out)
        return replace(state, characters=characters).with_setup(setup)

    def standing(self, state: State) -> tuple[Proof, dict[str, int]] | None:
        if not state.countdown or state.hand_over:
            return None
        people = [entrant.who for entrant in state.countdown.entrants]
        proof = state.countdown.proof([state.characters[who].name for who in people])
        return proof, {str(number): who for number, who in enumerate(people, 1)}

    def settled(self, state: State) -> Self:
        """Everyone here and every foe in the scene, who take the place of the stand-ins."""
        characters, actions = state.characters, {one.who: one.actions for one in self.fighters}
        players = [one for one in characters.present() if one.id not in self.out]
        typed = [characters[who] for who in actions if who not in (PLAYERS, MONSTERS)]
        foes = [*characters.scene(), *(one for one in typed if not one.listed)]
        countdown = state.countdown
        fighting = countdown and countdown.actor() and countdown.has(MONSTERS)
        if fighting and MONSTERS in actions and not characters.scene():
            foes.insert(0, characters[MONSTERS])  # a latecomer only joins them
        fighters = [
            Fighter(one.id, _actions(one, actions.get(one.id), actions.get(stand_in)))
            for stand_in, side in ((PLAYERS, players), (MONSTERS, foes))
            for one in side or [characters[stand_in]] * (stand_in in actions)
        ]
        return replace(self, fighters=tuple({one.who: one for one in fighters}.values()))

    def sides(self) -> dict[str, int]:
        return {str(number): one.who for number, one in enumerate(self.fighters, 1)}

    def without(self, who: int) -> "InitiativeSetup":
        return replace(self, fighters=tuple(one for one in self.fighters if one.who != who))

    def after_roll(self, state: State, roll: Roll, number: int) -> State:
        check, old = self.check(state), state.countdown
        drawn = zip(
            self.fighters, check.numbers(roll.answers), check.lots(roll.answers), strict=True
        )
        new = Countdown(self.draw, tuple(Entrant(one.who, own, lot=lot) for one, own, lot in drawn))
        return with_round(state, old.followed_by(new) if old else new)


def with_round(state: State, countdown: Countdown | None) -> State:
    """The state with this countdown, and the contest set up for whoever is up in it."""
    state, up = replace(state, countdown=countdown), countdown.actor() if countdown else None
    if up is None or (up in (PLAYERS, MONSTERS) and not state.characters[up].listed):
        return state
    return state.with_setup(state.setup(ContestSetup).acting(up, state))


def _actions(character: Character, set_up: int | None, stand_ins: int | None) -> int:
    if (each := character.number(ACTIONS)) is not None:
        return min(max(1, each) * character.count, MAX_DICE)
    return set_up or (character.count if character.count > 1 else stand_ins or USUAL_ACTIONS)


INITIATIVE = Mode("initiative", "Initiative", InitiativeSetup, (Initiative, Latecomer))
