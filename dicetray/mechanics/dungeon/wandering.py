"""The wandering-monster check: a d6 that hits on a 1, or on as many faces as the GM sets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import Proof, Row, pieces_of
from dicetray.mechanics.steps import Answer, Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import count, percent

MONSTER_DIE = Die("d6", "monster")


def require_chance(chance: int) -> None:
    require_range("The wandering chance", chance, 1, 6)


def risk(checks: int, chance: int = 1) -> Fraction:
    """The chance that at least one of these checks hits, when each is `chance` in 6."""
    return 1 - Fraction(6 - chance, 6) ** checks


def hits(answer: Answer, chance: int = 1) -> int:
    """How many of these checks hit."""
    return sum(face <= chance for face in values(answer))


def _faces_that_hit(chance: int) -> str:
    return "a 1" if chance == 1 else f"{chance} or less"


def monster_row(checks: int, answers: Answers, stage: int, chance: int = 1) -> Row:
    pieces = pieces_of([MONSTER_DIE] * checks, answers, stage)
    marked = (replace(die, mark="lit") if 0 < (die.value or 0) <= chance else die for die in pieces)
    detail = f"{count(checks, 'check')}: {_faces_that_hit(chance)} hits"
    return Row("monster", "Wandering", tuple(marked), detail=detail)


@dataclass(frozen=True)
class Wandering(Check):
    """A wandering-monster check on its own. Outcomes are "encounter" and "quiet"."""

    kind: ClassVar[str] = "wandering"

    chance: int = 1  # in 6

    def __post_init__(self) -> None:
        require_chance(self.chance)

    def title(self) -> str:
        return "Wandering-monster check"

    def odds(self) -> Odds[str]:
        return Odds({"encounter": self.chance, "quiet": 6 - self.chance})

    def next_step(self, answers: Answers) -> Step:
        if not answers:
            return Throw((MONSTER_DIE,))
        return Done("encounter" if hits(answers[0], self.chance) else "quiet")

    def proof(self, answers: Answers) -> Proof:
        rows = (monster_row(1, answers, 0, self.chance),)
        if not answers:
            return Proof(rows)
        face = values(answers[0])[0]
        if hits(answers[0], self.chance):
            return Proof(rows, "An encounter!", f"the check shows a {face}", "monster")
        return Proof(rows, "Nothing comes", f"a {face}: only {_faces_that_hit(self.chance)} hits")

    def forecast(self) -> Forecast:
        comes = risk(1, self.chance)
        bars = (
            Bar("Quiet", "Nothing comes", ("quiet",), 1 - comes),
            Bar("Encounter", "An encounter", ("encounter",), comes, "monster"),
        )
        return Forecast(self.odds(), (Figure("Encounter", percent(comes), "monster"),), bars)
