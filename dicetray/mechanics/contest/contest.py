"""A contest: two sides roll at once, and one wins by some successes."""

from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from dicetray.mechanics.arguments import as_tuple
from dicetray.mechanics.check import Check
from dicetray.mechanics.contest.d20_pools import Pools
from dicetray.mechanics.contest.even_odd import EvenOdd
from dicetray.mechanics.contest.method import Hands, Method, Pair, Ruling
from dicetray.mechanics.contest.totals import BonusDice, Flat, Single
from dicetray.mechanics.errors import require_one_of, require_range, wrong_type
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import BONUS, Piece, Proof, Row, pieces_of
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import clip, count, handful, percent, short_name

MAX_DP = 100
METHODS: dict[str, Method] = {
    "bonus-dice": BonusDice(),
    "flat": Flat(),
    "single": Single(),
    "pools": Pools(),
    "even-odd": EvenOdd(),
}
MARKERS = ("d2", "d1")
TIES = ("stand", "reroll", "coin")
SIDES = ("a", "b")


@dataclass(frozen=True)
class Contest(Check):
    """A check of side a's DP against side b's.

    Outcomes are signed successes: 2 is a win by two for a, -1 a win by one for b, 0 a tie.

    >>> Contest(5, 10, method="single").odds()[1]
    Fraction(1, 8)
    """

    kind: ClassVar[str] = "contest"

    a: int
    b: int
    _: KW_ONLY
    method: str = "bonus-dice"
    marker: str = "d2"
    tie: str = "stand"
    names: tuple[str, str] = ("Player", "GM")

    def __post_init__(self) -> None:
        for dp in self.dps:
            require_range("DP", dp, 1, MAX_DP)
        require_one_of("The method", self.method, METHODS)
        require_one_of("The marker", self.marker, MARKERS)
        require_one_of("The tie setting", self.tie, TIES)
        example = 'names=("Ann", "Orc")'
        names = as_tuple("The names", self.names, example, str)
        if len(names) != len(SIDES):
            raise wrong_type("The names", "a pair", names, example)
        object.__setattr__(self, "names", names)

    @property
    def dps(self) -> Pair:
        return self.a, self.b

    def with_dp(self, place: int, dp: int) -> "Contest":
        """The same contest with a new DP for side a (place 0) or b (place 1)."""
        return replace(self, b=dp) if place else replace(self, a=dp)

    def title(self) -> str:
        method = METHODS[self.method].label.lower()
        a, b = (
            f"{name} ({dp} DP)" if name[-1:].isdigit() else f"{name} {dp}"
            for name, dp in zip(map(short_name, self.names), self.dps, strict=True)
        )
        return f"{a} v {b}, {method}"

    def odds(self) -> Odds[int]:
        ways = METHODS[self.method].ways(self.dps, self.marker)
        if self.tie == "stand":
            return Odds(ways)
        tied = ways.pop(0, 0)
        if self.tie == "coin":
            ways = {successes: 2 * count for successes, count in ways.items()}
            for won in (1, -1):
                ways[won] = ways.get(won, 0) + tied
        return Odds(ways)

    def wins(self, outcome: Outcome) -> bool:
        return int(outcome) > 0

    def slow(self) -> bool:
        return METHODS[self.method].slow(self.dps)

    def next_step(self, answers: Answers) -> Step:
        if not answers:
            return Throw(self._dice())
        if self._tossed(answers):
            return Done(1 if values(answers[1]) == (1,) else -1)
        successes = self._ruling(answers, len(answers) - 1).successes
        if successes or self.tie == "stand":
            return Done(successes)
        return Throw((Die("coin"),) if self.tie == "coin" else self._dice())

    def facts(self, answers: Answers) -> dict[str, Any]:
        method = METHODS[self.method]
        facts: dict[str, Any] = {}
        if any(method.bonus(dp) for dp in self.dps):
            facts["bonus"] = {"a": method.bonus(self.a), "b": method.bonus(self.b)}
        if self._tossed(answers):
            facts["coin"] = "a" if values(answers[1]) == (1,) else "b"
        return facts

    def proof(self, answers: Answers) -> Proof:
        if not answers:
            hands = self._hands(answers, 0)
            return Proof(tuple(self._row(place, hands[place], "") for place in (0, 1)))
        tossed = self._tossed(answers)
        ruling = self._ruling(answers, 0 if tossed else len(answers) - 1)
        rows = [self._row(place, ruling.hands[place], ruling.totals[place]) for place in (0, 1)]
        step = self.next_step(answers)
        if not isinstance(step, Done):
            then = "a coin decides" if self.tie == "coin" else "throw again"
            return Proof(tuple(rows), f"A tie: {then}", ruling.reason)
        successes = int(step.outcome)
        if not successes:
            return Proof(tuple(rows), "A tie", ruling.reason)
        place, reason = int(successes < 0), ruling.reason
        if tossed:
            coin = Piece("coin", SIDES[place], place + 1, (1, 0), "lit", "toss")
            rows[place] = replace(rows[place], pieces=(*rows[place].pieces, coin))
            reason += ": the coin decides"
        elif len(answers) > 1:
            reason += f", after {count(len(answers) - 1, 'reroll')}"
        amount = count(abs(successes), "success", "successes")
        verdict = f"{short_name(self.names[place])} wins · {amount}"
        return Proof(tuple(rows), verdict, reason, SIDES[place])

    def forecast(self) -> Forecast:
        odds = self.odds()
        headline = [
            Figure(clip(self.names[place]), percent(chance_to_win(odds, place)), SIDES[place])
            for place in (0, 1)
        ]
        notes = tuple(
            f"{short_name(self.names[place])} +1 DP: "
            + percent(chance_to_win(self.with_dp(place, dp + 1).odds(), place), 1)
            for place, dp in enumerate(self.dps)
            if dp < MAX_DP
        )
        axis = f"successes · a tie {percent(odds[0])}" if 0 in odds else "successes"
        return Forecast(
            odds, tuple(headline), self.bars(odds), axis, notes, ("exactly", "at-least")
        )

    def bars(self, odds: Odds[int]) -> tuple[Bar, ...]:
        """The chart's bars, from a's best result to b's."""
        wings: list[list[Bar]] = [[], []]
        for place, sign in enumerate((1, -1)):
            at_least = Fraction(0)
            for size in sorted((n * sign for n in odds if n * sign > 0), reverse=True):
                chance = odds[size * sign]
                at_least += chance
                words = f"{short_name(self.names[place])} by {size}"
                wings[place].append(
                    Bar(str(size), words, (size * sign,), chance, SIDES[place], at_least)
                )
        tie = [Bar("=", "A tie", (0,), odds[0], "aside")] if 0 in odds else []
        return (*wings[0], *tie, *reversed(wings[1]))

    def _dice(self) -> tuple[Die, ...]:
        return tuple(
            Die(name, side)
            for side, dp in zip(SIDES, self.dps, strict=True)
            for name in METHODS[self.method].dice(dp, self.marker)
        )

    def _tossed(self, answers: Answers) -> bool:
        return self.tie == "coin" and len(answers) > 1

    def _hands(self, answers: Answers, stage: int) -> Hands:
        pieces = pieces_of(self._dice(), answers, stage)
        a, b = ([piece for piece in pieces if piece.side == side] for side in SIDES)
        return a, b

    def _ruling(self, answers: Answers, stage: int) -> Ruling:
        return METHODS[self.method].rule(self.dps, self._hands(answers, stage))

    def _row(self, place: int, hand: list[Piece], total: str) -> Row:
        side, dp = SIDES[place], self.dps[place]
        dice = handful(piece.name for piece in hand)
        if bonus := METHODS[self.method].bonus(dp):
            hand = [*hand, Piece(BONUS, side, bonus)]
            dice += f" + {bonus}"
        return Row(side, clip(self.names[place]), tuple(hand), total, f"{dp} DP · {dice}")


def chance_to_win(odds: Odds[int], place: int = 0) -> Fraction:
    """The chance that side a (place 0) or side b (place 1) wins."""
    return odds.chance(lambda successes: successes < 0 if place else successes > 0)
