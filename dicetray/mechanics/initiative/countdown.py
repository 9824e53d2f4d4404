"""A round of initiative: the count runs from high to low, and each number is one action."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicetray.mechanics.errors import require_one_of, require_range
from dicetray.mechanics.initiative.draw import DRAWS
from dicetray.mechanics.proof import CHIP, Piece, Proof, Row
from dicetray.mechanics.words import clipped, named


@dataclass(frozen=True)
class Entrant:
    """A party in the round, by its id, and the numbers that it drew."""

    who: int
    numbers: tuple[int, ...]  # from high to low
    dropped: bool = False
    lot: int = 0  # among those who drew as many numbers, the lower starts


@dataclass(frozen=True)
class Action:
    """One number of one entrant."""

    entrant: int
    nth: int  # which of the entrant's numbers
    number: int


@dataclass(frozen=True)
class Countdown:
    """A round: who is in it, and which of their actions have been taken."""

    draw: str
    entrants: tuple[Entrant, ...]
    taken: tuple[Action, ...] = ()
    cut_short: "Countdown | None" = None  # the unfinished round that this one replaced

    def __post_init__(self) -> None:
        require_one_of("The draw", self.draw, DRAWS)
        for action in self.taken:
            require_range("An action's party", action.entrant, 0, len(self.entrants) - 1)

    def remaining(self) -> list[Action]:
        """Parties tied on a count alternate: more numbers first, then by lot."""

        def turn(action: Action) -> tuple[int, ...]:
            entrant = self.entrants[action.entrant]
            repeats = action.nth - entrant.numbers.index(action.number)
            return -action.number, repeats, -len(entrant.numbers), entrant.lot, action.entrant

        actions = {
            Action(place, nth, number)
            for place, entrant in enumerate(self.entrants)
            if not entrant.dropped
            for nth, number in enumerate(entrant.numbers)
        }
        return sorted(actions.difference(self.taken), key=turn)

    def actor(self) -> int | None:
        """Whose action is up."""
        return next((self.entrants[action.entrant].who for action in self.remaining()), None)

    def equals(self, actions: int) -> list[int]:
        """The places of those who drew so many numbers, in the order of their lots."""
        places = (n for n, one in enumerate(self.entrants) if len(one.numbers) == actions)
        return sorted(places, key=lambda place: self.entrants[place].lot)

    def out(self) -> tuple[int, ...]:
        """Every number drawn this round: chips return to the bowl only for a new one."""
        return tuple(number for entrant in self.entrants for number in entrant.numbers)

    def has(self, who: int) -> bool:
        return any(entrant.who == who and not entrant.dropped for entrant in self.entrants)

    def put_aside(self) -> "Countdown":
        return replace(self, taken=(*self.taken, *self.remaining()[:1]))

    def step_back(self) -> "Countdown":
        """Undo the last action of a party still in the round; before the first, the redraw."""
        for action in reversed(self.taken):
            if not self.entrants[action.entrant].dropped:
                return replace(self, taken=tuple(other for other in self.taken if other != action))
        return self.cut_short or self

    def followed_by(self, new: "Countdown") -> "Countdown":
        return replace(new, cut_short=replace(self, cut_short=None) if self.remaining() else None)

    def join(self, who: int, numbers: tuple[int, ...], after: int = 0) -> "Countdown":
        """A latecomer, whose lot falls after so many of its equals."""
        order = self.equals(len(numbers))
        order.insert(after, len(self.entrants))
        entrants = [*self.entrants, Entrant(who, tuple(sorted(numbers, reverse=True)))]
        for lot, place in enumerate(order):
            entrants[place] = replace(entrants[place], lot=lot)
        return replace(self, entrants=tuple(entrants))

    def drop(self, who: int) -> "Countdown":
        """They leave this round, and the one that stepping back would restore."""
        entrants = (replace(one, dropped=one.dropped or one.who == who) for one in self.entrants)
        earlier = self.cut_short.drop(who) if self.cut_short else None
        return replace(self, entrants=tuple(entrants), cut_short=earlier)

    def proof(self, names: Sequence[str]) -> Proof:
        """The round as it stands: the number that is up is lit, and spent ones are put aside."""
        coming, piece = self.remaining(), "d20" if self.draw == "d20" else CHIP
        rows = []
        for place, entrant in enumerate(self.entrants):
            side = str(place + 1)
            own = [Action(place, nth, number) for nth, number in enumerate(entrant.numbers)]
            left = [one for one in own if one not in self.taken]
            pieces = [
                Piece(piece, side, one.number, mark="lit" if [one] == coming[:1] else "plain")
                for one in left
            ]
            pieces += [Piece(piece, side, one.number, mark="dim") for one in own if one not in left]
            if not entrant.dropped:
                rows.append(
                    Row(side, clipped(names[place]), tuple(pieces), detail=f"{len(left)} to come")
                )
        if not coming:
            return Proof(tuple(rows), "The round is over")
        now, *later = (f"{named(names[one.entrant])} at {one.number}" for one in coming[:4])
        reason = f"then {', '.join(later)}" if later else "the last action of the round"
        return Proof(tuple(rows), now, reason, str(coming[0].entrant + 1))
