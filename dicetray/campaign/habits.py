"""What each character and foe used last, so that nobody has to tap it in again."""

from dataclasses import dataclass, replace

from dicetray.campaign.characters import ACTIONS, Character, Number
from dicetray.mechanics.contest.contest import MAX_DP
from dicetray.mechanics.errors import require_range

_REMEMBERED = 12  # numbers, which is more than a row can show


@dataclass(frozen=True)
class Side:
    """Someone in a contest, and their DP. `number` names it, unless it was tapped in."""

    who: int
    dp: int
    number: str = ""

    def __post_init__(self) -> None:
        require_range("DP", self.dp, 1, MAX_DP)

    def current(self, character: Character) -> "Side":
        """With the number as it is now. If it has gone, the DP stays as if it had been tapped."""
        dp = character.number(self.number) or 0
        return replace(self, dp=dp) if 1 <= dp <= MAX_DP else replace(self, number="")


@dataclass(frozen=True)
class Habit:
    """One character's last contest, and the last in which the action was their own."""

    who: int
    last: Side | None = None
    opponent: Side | None = None
    action: tuple[Side, Side] | None = None  # their side, and then their opponent's
    used: tuple[str, ...] = ()  # names of numbers, the latest first


@dataclass(frozen=True)
class Habits:
    """Everyone's habit."""

    each: tuple[Habit, ...] = ()

    def of(self, who: int) -> Habit:
        return next((one for one in self.each if one.who == who), Habit(who))

    def numbers(self, character: Character) -> list[Number]:
        """The numbers that can be a DP or open in Dice, the last used first."""
        used = self.of(character.id).used
        fit = (
            one
            for one in character.numbers
            if one.name != ACTIONS and (isinstance(one.value, str) or 1 <= one.value <= MAX_DP)
        )
        return sorted(fit, key=lambda one: used.index(one.name) if one.name in used else len(used))

    def stance(self, character: Character, dp: int) -> Side:
        """As in their last contest; with none, on their first number, or else on this DP."""
        first = (
            Side(character.id, one.value, one.name)
            for one in self.numbers(character)
            if isinstance(one.value, int)
        )
        return self.of(character.id).last or next(first, Side(character.id, dp))

    def after_contest(self, pair: tuple[Side, Side], actor: int) -> "Habits":
        new = []
        for own, other in (pair, pair[::-1]):
            old = self.of(own.who)
            used = tuple(dict.fromkeys(filter(None, (own.number, *old.used))))[:_REMEMBERED]
            action = (own, other) if own.who == actor else old.action
            new.append(Habit(own.who, own, other, action, used))
        others = (one for one in self.each if one.who not in (pair[0].who, pair[1].who))
        return Habits((*others, *new))
