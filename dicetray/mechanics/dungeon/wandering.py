"""The wandering-monster check: a d6 that hits on a 1."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import Proof, Row, pieces_of
from dicetray.mechanics.steps import Answer, Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import count, percent

MONSTER_DIE = Die("d6", "monster")
HIT = 1


def risk(checks: int) -> Fraction:
    """The chance that at least one of these checks hits."""
    return 1 - Fraction(5, 6) ** checks


def hits(answer: Answer) -> int:
    return values(answer).count(HIT)


def monster_row(checks: int, answers: Answers, stage: int) -> Row:
    pieces = pieces_of([MONSTER_DIE] * checks, answers, stage)
    marked = tuple(replace(die, mark="lit" if die.value == HIT else "plain") for die in pieces)
    return Row("monster", "Wandering", marked, detail=f"{count(checks, 'check')}: a 1 hits")


@dataclass(frozen=True)
class Wandering(Check):
    """A wandering-monster check on its own. Outcomes are "encounter" and "quiet"."""

    kind: ClassVar[str] = "wandering"
    blank_die: ClassVar[str] = "d6"

    def title(self) -> str:
        return "Wandering-monster check"

    def odds(self) -> Odds[str]:
        return Odds({"encounter": 1, "quiet": 5})

    def next_step(self, answers: Answers) -> Step:
        if not answers:
            return Throw((MONSTER_DIE,))
        return Done("encounter" if hits(answers[0]) else "quiet")

    def proof(self, answers: Answers) -> Proof:
        rows = (monster_row(1, answers, 0),)
        if not answers:
            return Proof(rows)
        if hits(answers[0]):
            return Proof(rows, "An encounter!", "the check shows a 1", "monster")
        return Proof(rows, "Nothing comes", f"a {values(answers[0])[0]}: only a 1 hits")

    def forecast(self) -> Forecast:
        bars = (
            Bar("Quiet", "Nothing comes", ("quiet",), 1 - risk(1)),
            Bar("Encounter", "An encounter", ("encounter",), risk(1), "monster"),
        )
        return Forecast(self.odds(), (Figure("Encounter", percent(risk(1)), "monster"),), bars)
