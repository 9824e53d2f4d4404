"""The fight: its rounds, and who takes part besides those who are here or in the scene."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import Struct

from dicetray.campaign.ids import RollId, Who
from dicetray.campaign.standing import Standing

_ROUNDS_KEPT = 6  # for striking an initiative roll, which brings back the round before it


@dataclass(frozen=True)
class Entrant:
    """A party in a round, and the numbers that it drew."""

    who: Who
    numbers: tuple[int, ...]  # from high to low; each is one action
    lot: int = 0  # among those who drew as many numbers, the lower starts
    roll: RollId | None = None  # for a latecomer, the roll that brought them in


class Action(Struct, frozen=True):
    """One number of one entrant."""

    entrant: int  # their place in the round
    nth: int  # which of their numbers


@dataclass(frozen=True)
class Round:
    """One round. Its count runs from high to low, and each number is one action."""

    roll: RollId | None  # the initiative roll that drew it
    number: int
    rule: str  # the kind of that roll: "countdown", "sides" or "order"
    entrants: tuple[Entrant, ...]
    draw: str = "d20"  # what a latecomer to a countdown draws from
    taken: tuple[Action, ...] = ()
    acting: Action | None = None  # the action that Next has set up
    game: str = ""  # the key of the game whose initiative drew it
    acting_after: RollId | None = None  # the latest roll when that action was set up

    def __post_init__(self) -> None:
        for action in filter(None, (*self.taken, self.acting)):
            known = 0 <= action.entrant < len(self.entrants)
            if not (known and 0 <= action.nth < len(self.entrants[action.entrant].numbers)):
                raise ValueError("An action belongs to nobody in the round.")

    def who(self, action: Action) -> int:
        return self.entrants[action.entrant].who

    def count(self, action: Action) -> int:
        return self.entrants[action.entrant].numbers[action.nth]

    def actions_left(self, places: Collection[int]) -> list[Action]:
        """The actions to come, of the entrants at these places. The one that is set up is first."""
        return [action for action in self._all_actions_left if action.entrant in places]

    @cached_property
    def _all_actions_left(self) -> list[Action]:
        """Parties tied on a count alternate: the one with more numbers starts, and then by lot."""

        def order(action: Action) -> tuple[int, ...]:
            entrant, count = self.entrants[action.entrant], self.count(action)
            repeats = action.nth - entrant.numbers.index(count)
            turn = -count, repeats, -len(entrant.numbers), entrant.lot, action.entrant
            return action != self.acting, *turn

        actions = {
            Action(place, nth)
            for place, entrant in enumerate(self.entrants)
            for nth in range(len(entrant.numbers))
        }
        return sorted(actions.difference(self.taken), key=order)

    def numbers_drawn(self, standing: Standing) -> tuple[int, ...]:
        """Every number of this round. Chips go back in the bowl only for a new one."""
        entrants = (one for one in self.entrants if standing.counts(one.roll))
        return tuple(number for one in entrants for number in one.numbers)

    def equals(self, actions: int) -> list[int]:
        """The places of those who drew so many numbers, in the order of their lots."""
        places = (n for n, one in enumerate(self.entrants) if len(one.numbers) == actions)
        return sorted(places, key=lambda place: self.entrants[place].lot)

    def with_latecomer(self, new: Entrant, after: int) -> "Round":
        """This round with a latecomer, whose lot falls after so many of their equals."""
        order = self.equals(len(new.numbers))
        order.insert(after, len(self.entrants))
        entrants = [*self.entrants, new]
        for lot, place in enumerate(order):
            entrants[place] = replace(entrants[place], lot=lot)
        return replace(self, entrants=tuple(entrants))


class Party(Struct, frozen=True):
    """Someone whom the GM has added to initiative, or whose number of actions they have set."""

    who: Who
    actions: int | None = None


@dataclass(frozen=True)
class Fight:
    """The latest rounds, oldest first. The round in play is the last whose roll stands."""

    rounds: tuple[Round, ...] = ()
    parties: tuple[Party, ...] = ()
    out: tuple[Who, ...] = ()  # players and stand-ins who take no part

    def round(self, standing: Standing, with_secrets: bool = True) -> Round | None:
        rounds = (one for one in reversed(self.rounds) if standing.counts(one.roll, with_secrets))
        return next(rounds, None)

    def with_round(self, standing: Standing, new: Round) -> "Fight":
        return replace(self, rounds=standing.latest((*self.rounds, new), _ROUNDS_KEPT))

    def with_changed(self, old: Round, new: Round | None) -> "Fight":
        rounds = (new if one is old else one for one in self.rounds)
        return replace(self, rounds=tuple(filter(None, rounds)))

    def brought_latecomer(self, roll: int) -> bool:
        return any(one.roll == roll for round_ in self.rounds for one in round_.entrants)

    def actions_of(self, who: int) -> int | None:
        return next((one.actions for one in self.parties if one.who == who), None)

    def with_party(self, new: Party) -> "Fight":
        parties = {one.who: one for one in self.parties} | {new.who: new}
        out = tuple(who for who in self.out if who != new.who)
        return replace(self, parties=tuple(parties.values()), out=out)

    def without(self, who: int) -> "Fight":
        """This fight with nothing set for someone."""
        parties = tuple(one for one in self.parties if one.who != who)
        return replace(self, parties=parties, out=tuple(one for one in self.out if one != who))
