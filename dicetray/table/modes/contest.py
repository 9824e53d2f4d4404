"""Contest mode, and Compare, which shares its set-up."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from dicetray.mechanics import Check, Contest, Roll
from dicetray.mechanics.contest.contest import MAX_DP, SIDES
from dicetray.mechanics.errors import require_range
from dicetray.table.characters import GM, PLAYER
from dicetray.table.modes.mode import Mode
from dicetray.table.state import Setup, State


@dataclass(frozen=True)
class Side:
    """Who stands on one side, with their DP and the successes that they add to it."""

    who: int
    dp: int
    carry: int = 0

    def __post_init__(self) -> None:
        require_range("DP", self.dp, 1, MAX_DP)


@dataclass(frozen=True)
class ContestSetup(Setup):
    """Two sides, and the table's way of deciding between them."""

    key: ClassVar[str] = "contest"

    pair: tuple[Side, Side] = (Side(PLAYER, 11), Side(GM, 4))
    actor: int = 0  # the place of the side whose roll it is
    method: str = "bonus-dice"
    marker: str = "d2"
    tie: str = "stand"

    def __post_init__(self) -> None:
        require_range("The acting side", self.actor, 0, 1)

    def check(self, state: State) -> Contest:
        a, b = (min(side.dp + side.carry, MAX_DP) for side in self.pair)
        first, second = (state.characters[side.who].name for side in self.pair)
        return Contest(
            a, b, method=self.method, marker=self.marker, tie=self.tie, names=(first, second)
        )

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Contest)
        characters, a = state.characters.called(check.names[0])
        characters, b = characters.called(check.names[1])
        pair = Side(a.id, check.a), Side(b.id, check.b)
        setup = cls(pair, 0, check.method, check.marker, check.tie)
        return replace(state, characters=characters).with_setup(setup)

    def roller(self) -> int:
        return self.pair[self.actor].who

    def sides(self) -> dict[str, int]:
        return {name: side.who for name, side in zip(SIDES, self.pair, strict=True)}

    def with_side(self, place: int, side: Side) -> Self:
        return replace(self, pair=(self.pair[0], side) if place else (side, self.pair[1]))

    def placing(self, place: int, who: int) -> Self:
        """Someone takes a side. If they have the other one, the two change places."""
        old, other = self.pair[place], self.pair[1 - place]
        if who == old.who:
            return self
        setup = self.with_side(1 - place, Side(old.who, other.dp)) if who == other.who else self
        return replace(setup.with_side(place, Side(who, old.dp)), actor=0)

    def seated(self, who: int, state: State) -> Self:
        people = [side.who for side in self.pair]
        return replace(self, actor=people.index(who)) if who in people else self.placing(0, who)

    def settled(self, state: State) -> Self:
        a, b = (
            replace(side, carry=0) if side.carry > state.winnings.in_hand(side.who) else side
            for side in self.pair
        )
        return replace(self, pair=(a, b))

    def after_roll(self, state: State, roll: Roll, number: int) -> State:
        a, b = (replace(side, carry=0) for side in self.pair)
        winnings = state.winnings.after_contest(number, (a.who, b.who))
        return replace(state, winnings=winnings).with_setup(replace(self, pair=(a, b)))


CONTEST = Mode("contest", "Contest", ContestSetup, (Contest,), secret=True)
COMPARE = Mode("compare", "Compare", ContestSetup, (Contest,), rolls_in=CONTEST.key)
