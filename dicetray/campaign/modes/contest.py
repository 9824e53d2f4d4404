"""Contest mode, and Compare, which shares its set-up."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.habits import Side
from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.state import Setup, State
from dicetray.mechanics import Check, Contest, Roll
from dicetray.mechanics.contest.contest import MAX_DP, SIDES
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.group import Group
from dicetray.mechanics.proof import Proof, Row
from dicetray.mechanics.words import count, named


@dataclass(frozen=True)
class ContestSetup(Setup):
    """Two sides, and the table's way of deciding between them."""

    key: ClassVar[str] = "contest"

    pair: tuple[Side, Side] = (Side(PLAYER, 11), Side(GM, 4))
    actor: int = 0  # the place of the side whose roll it is, outside a round
    method: str = "bonus-dice"
    marker: str = "d2"
    tie: str = "stand"
    people: tuple[int, ...] = ()  # everyone here, if they all roll in the players' place
    number: str = ""  # the one that they all use; whoever lacks it has that side's DP

    def __post_init__(self) -> None:
        require_range("The acting side", self.actor, 0, 1)

    def check(self, state: State) -> Contest | Group:
        if not self.people:
            return self.contest(state)
        ours, theirs = self.pair
        people, foe = [state.characters[who] for who in self.people], state.characters[theirs.who]
        contests = tuple(
            replace(
                self.contest(state),
                a=Side(one.id, ours.dp, self.number).current(one).dp,
                b=theirs.dp,
                names=(one.name, foe.name),
            )
            for one in people
        )
        return Group(
            self.number or f"{ours.dp} DP", tuple(one.name for one in people), (), contests
        )

    def contest(self, state: State) -> Contest:
        a, b = (min(side.dp + state.winnings.held(side.who, "dp"), MAX_DP) for side in self.pair)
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

    def worded(self, proof: Proof, state: State) -> Proof:
        if self.people:
            return proof
        rows = zip(proof.rows, self.pair, strict=True)
        return replace(proof, rows=tuple(_worded(row, side, state) for row, side in rows))

    def notes(self, state: State) -> list[str]:
        notes = []
        for side in () if self.people else self.pair:
            name = named(state.characters[side.who].name)
            carried = min(state.winnings.held(side.who, "dp"), MAX_DP - side.dp)
            if carried:
                notes.append(f"{name} carried {carried}")
            if lapsed := state.winnings.in_hand(side.who) - carried:
                notes.append(f"{lapsed} of {name}'s lapsed")
        return notes

    def recalled(self, state: State) -> Self:
        now = state.setup(type(self))
        return replace(self, method=now.method, marker=now.marker, tie=now.tie)

    def roller(self, state: State) -> int | None:
        return None if self.people else self.acting_side(state)

    def acting_side(self, state: State) -> int:
        up = state.countdown.actor() if state.countdown else None
        return up if up and up in self.sides().values() else self.pair[self.actor].who

    def players_place(self, state: State) -> int:
        """The side that the players are on: the first, unless they have only the second."""
        first, second = (state.characters[side.who].is_player for side in self.pair)
        return int(second and not first)

    def sides(self) -> dict[str, int]:
        if self.people:  # `everyone` has put their opponent on the second side
            return {str(n): who for n, who in enumerate(self.people, 1)} | {"b": self.pair[1].who}
        return {name: side.who for name, side in zip(SIDES, self.pair, strict=True)}

    def everyone(self, state: State) -> Self:
        """Everyone here takes the players' side, on the number that it has."""
        pair = (self.pair[1], self.pair[0]) if self.players_place(state) else self.pair
        return replace(self, pair=pair, people=_against(pair[1], state), number=pair[0].number)

    def with_side(self, place: int, side: Side) -> Self:
        return replace(self, pair=(self.pair[0], side) if place else (side, self.pair[1]))

    def placing(self, place: int, who: int, state: State) -> Self:
        """Someone takes a side, with what they used last. If they have the other, the two swap."""
        old, other = self.pair[place], self.pair[1 - place]
        if self.people and (place == 0 or who in self.people):
            return replace(self, people=()).placing(place, who, state)
        if who == old.who:
            return self
        if who == other.who:
            return replace(self, pair=(self.pair[1], self.pair[0]), actor=0)
        side = state.habits.stance(state.characters[who], old.dp)
        return replace(self.with_side(place, side), actor=0)

    def seated(self, who: int, state: State) -> Self:
        setup, place = self, self.players_place(state)
        if self.people:
            return self
        if who not in self.sides().values():
            setup = self.with_side(place, replace(self.pair[place], who=who, number=""))
        return replace(setup, actor=int(setup.pair[1].who == who))

    def acting(self, who: int, state: State) -> Self:
        """Someone whose action is up, as they last acted, or else against whoever is at hand."""
        characters, habit = state.characters, state.habits.of(who)
        actor, ours = characters[who], self.players_place(state)
        place = ours if actor.is_player else 1 - ours
        others = [
            one.id for one in (characters.scene() if actor.is_player else characters.present())
        ]
        own, other = habit.action or (habit.last, habit.opponent)
        facing = self.pair[1 - place]
        if not (other and _at_hand(other.who, state)):
            stays = facing.who != who and (facing.who in others or not others)
            fallback = others[0] if others else GM if actor.is_player else PLAYER
            other = facing if stays else state.habits.stance(characters[fallback], facing.dp)
        own = own or state.habits.stance(actor, self.pair[place].dp)
        return replace(
            self.with_side(place, own).with_side(1 - place, other), actor=place, people=()
        )

    def settled(self, state: State) -> Self:
        a, b = (side.current(state.characters[side.who]) for side in self.pair)
        return replace(self, pair=(a, b), people=_against(b, state) if self.people else ())

    def after_roll(self, state: State, roll: Roll, number: int) -> State:
        if self.people:  # a group neither spends successes nor keeps any
            return state
        winnings = state.winnings.after_contest(number, list(self.sides().values()))
        habits = state.habits.after_contest(self.pair, self.acting_side(state))
        return replace(state, winnings=winnings, habits=habits)


def _against(opponent: Side, state: State) -> tuple[int, ...]:
    """Everyone here, but for the opponent, who may be one of them."""
    return tuple(who for who in state.characters.here() if who != opponent.who)


def _at_hand(who: int, state: State) -> bool:
    one = state.characters[who]
    return one.here if one.listed else not (state.characters.scene() or one.foe or one.numbers)


def _worded(row: Row, side: Side, state: State) -> Row:
    carried, unspent = (state.winnings.held(side.who, use) for use in ("dp", "unspent"))
    dp, _, dice = row.detail.partition(" · ")
    if side.number or carried:
        dp = f"{side.number} {side.dp}".strip() + (f" + {carried} carried" if carried else "")
    lapse = count(unspent, "success lapses", "successes lapse") if unspent else ""
    lapse = lapse.replace(" ", "\N{NO-BREAK SPACE}")
    return replace(row, detail=" · ".join(filter(None, (dp, dice, lapse))))


CONTEST = Mode("contest", "Contest", ContestSetup, (Contest, Group), secret=True)
COMPARE = Mode(
    "compare", "Compare", ContestSetup, (Contest,), secret=True, tab=False, rolls_in=CONTEST.key
)
