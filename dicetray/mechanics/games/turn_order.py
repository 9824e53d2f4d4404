"""Initiative in which each party has one turn: by its own total, or by its side's die."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any, ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.games.several import Several
from dicetray.mechanics.notation.budget import PATIENT, Budget
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.proof import Proof, Row, pieces_of
from dicetray.mechanics.steps import Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import clip, count, percent, short_name

_SIDES = {"a": "Players", "b": "Foes"}
_VERDICTS = {
    "players": "The players act first",
    "tie": "Both at once",
    "foes": "The foes act first",
}
_QUICK_STEPS = 20_000


@dataclass(frozen=True)
class TurnOrder(Several):
    """A check that gives each party a total. The outcome is the party that acts first, from 1.

    A tie goes to the party that is listed first.
    """

    kind: ClassVar[str] = "order"
    has_extremes: ClassVar[bool] = False

    def title(self) -> str:
        return f"{self.name}, {count(len(self.formulas), 'party', 'parties')}"

    def wins(self, outcome: Outcome) -> bool:
        return False

    def numbers(self, answers: Answers) -> list[tuple[int, ...]]:
        """The number on which each party acts, which is its total."""
        return [(int(total),) for total in self.member_outcomes(answers)]

    def facts(self, answers: Answers) -> dict[str, Any]:
        return {"numbers": self.numbers(answers)}

    def slow(self) -> bool:
        if any(one.slow() for one in self.formulas):
            return True
        return sum(len(one.odds()) for one in self.formulas) * len(self.formulas) > _QUICK_STEPS

    def odds(self) -> Odds[int]:
        each = [one.odds().weights for one in self.formulas]
        Budget(PATIENT).spend(sum(map(len, each)) * len(each))
        first, below = [0] * len(each), [0] * len(each)
        for top in sorted({total for ways in each for total in ways}):
            up_to = [under + ways.get(top, 0) for under, ways in zip(below, each, strict=True)]
            for n, ways in enumerate(each):
                if top in ways:
                    first[n] += prod(below[:n]) * ways[top] * prod(up_to[n + 1 :])
            below = up_to
        return Odds(dict(enumerate(first, 1)))

    def forecast(self) -> Forecast:
        odds = self.odds()
        bars = tuple(
            Bar(clip(one.roller), f"{short_name(one.roller)} first", (n,), odds[n], str(n))
            for n, one in enumerate(self.formulas, 1)
            if n in odds
        )
        best = max(bars, key=lambda bar: bar.chance)
        headline = (Figure(best.words, percent(best.chance), best.side),)
        return Forecast(odds, headline, bars, "chance to act first")

    def _outcome(self, own: Sequence[Answers]) -> int:
        totals = list(map(int, self._outcomes(own)))
        return totals.index(max(totals)) + 1

    def _verdict(self, own: Sequence[Answers]) -> tuple[str, str, str | None]:
        first = self._outcome(own)
        top = figure(int(self._outcomes(own)[first - 1]))
        leader = short_name(self.formulas[first - 1].roller)
        return f"First to act: {leader}", f"the count starts at {top}", str(first)


@dataclass(frozen=True)
class SideInitiative(Check):
    """A check of one die for each side. Outcomes are "players", "foes" and "tie".

    The players are side "a", and the foes side "b". On a tie they act at the same time.
    """

    kind: ClassVar[str] = "sides"
    has_extremes: ClassVar[bool] = False

    foes: tuple[bool, ...]  # for each party, whether it is on the foes' side
    die: str = "d6"

    def title(self) -> str:
        return "Initiative by side"

    def wins(self, outcome: Outcome) -> bool:
        return outcome == "players"

    def odds(self) -> Odds[str]:
        faces = Die(self.die).faces
        ties = sum(map(faces.count, faces))
        ahead = (len(faces) ** 2 - ties) // 2
        return Odds({"players": ahead, "tie": ties, "foes": ahead})

    def next_step(self, answers: Answers) -> Step:
        if not answers:
            return Throw(self._dice())
        players, foes = values(answers[0])
        return Done("players" if players > foes else "foes" if foes > players else "tie")

    def numbers(self, answers: Answers) -> list[tuple[int, ...]]:
        """The number on which each party acts, which is its side's die."""
        return [(values(answers[0])[foe],) for foe in self.foes]

    def facts(self, answers: Answers) -> dict[str, Any]:
        return {"numbers": self.numbers(answers)}

    def proof(self, answers: Answers) -> Proof:
        dice = pieces_of(self._dice(), answers, 0)
        step = self.next_step(answers)
        outcome = str(step.outcome) if isinstance(step, Done) else ""
        winner = {"players": "a", "foes": "b"}.get(outcome)
        dice = [replace(die, mark="lit") if die.side == winner else die for die in dice]
        rows = tuple(Row(die.side, _SIDES[die.side], (die,)) for die in dice)
        if not outcome:
            return Proof(rows)
        low, high = sorted(values(answers[0]))
        reason = f"{high} against {low}" if winner else f"{high} each"
        return Proof(rows, _VERDICTS[outcome], reason, winner)

    def forecast(self) -> Forecast:
        odds, sides = self.odds(), {"players": "a", "tie": "aside", "foes": "b"}
        bars = tuple(
            Bar(outcome.capitalize(), words, (outcome,), odds[outcome], sides[outcome])
            for outcome, words in _VERDICTS.items()
            if outcome in odds
        )
        headline = (Figure("Players first", percent(odds.chance(self.wins))),)
        return Forecast(odds, headline, bars, "who acts first")

    def _dice(self) -> tuple[Die, ...]:
        return tuple(Die(self.die, side) for side in _SIDES)
