"""A round of initiative: the count runs from high to low, and each number is one action."""

from dataclasses import dataclass, replace

from dicetray.mechanics.errors import require_one_of, require_range
from dicetray.mechanics.initiative.draw import DRAWS


@dataclass(frozen=True)
class Entrant:
    """A party in the round, by its id, and the numbers that it drew."""

    who: int
    numbers: tuple[int, ...]  # from high to low
    dropped: bool = False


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
        """Parties tied on a count alternate: more numbers first, then the one listed first."""

        def turn(action: Action) -> tuple[int, ...]:
            numbers = self.entrants[action.entrant].numbers
            repeats = action.nth - numbers.index(action.number)
            return -action.number, repeats, -len(numbers), action.entrant

        actions = {
            Action(place, nth, number)
            for place, entrant in enumerate(self.entrants)
            if not entrant.dropped
            for nth, number in enumerate(entrant.numbers)
        }
        return sorted(actions.difference(self.taken), key=turn)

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

    def join(self, who: int, numbers: tuple[int, ...]) -> "Countdown":
        entrant = Entrant(who, tuple(sorted(numbers, reverse=True)))
        return replace(self, entrants=(*self.entrants, entrant))

    def drop(self, who: int) -> "Countdown":
        """They leave this round, and the one that stepping back would restore."""
        entrants = (replace(one, dropped=one.dropped or one.who == who) for one in self.entrants)
        earlier = self.cut_short.drop(who) if self.cut_short else None
        return replace(self, entrants=tuple(entrants), cut_short=earlier)
