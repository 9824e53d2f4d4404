"""A typed expression as a check."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import require_one_of, require_range, wrong_type
from dicetray.mechanics.forecast import Forecast, View
from dicetray.mechanics.notation import words, writing
from dicetray.mechanics.notation.bars import bins
from dicetray.mechanics.notation.builder import MAX_NUMBER
from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.forecast import VIEWS, chart_source, forecast
from dicetray.mechanics.notation.goal import Goal, goal_of
from dicetray.mechanics.notation.meanings import exact_spelling, read
from dicetray.mechanics.notation.odds import exact_odds, quick_odds
from dicetray.mechanics.notation.parse import parse
from dicetray.mechanics.notation.proof import proof
from dicetray.mechanics.notation.roll import RolledLine
from dicetray.mechanics.notation.tree import Part
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import Answers, Step

_QUICK_PARTS = 4  # each may take its share of a frame


@dataclass(frozen=True)
class Dice(Check):
    """A check of any dice, written in notation.

    A `target` changes the headline and the verdict, but never the outcomes.

    >>> Dice("5d6>=6").reading()
    '5d6, counting sixes'
    """

    kind: ClassVar[str] = "dice"

    text: str
    target: int | None = None
    view: View = "exactly"

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise wrong_type("The dice", "text", self.text, 'Dice("2d6")')
        read(self.text)
        require_one_of("The view", self.view, VIEWS)
        if self.target is not None:
            require_range("The target", self.target, -MAX_NUMBER, MAX_NUMBER)

    def reading(self) -> str:
        """How the text was read, in words."""
        return words.reading(read(self.text))

    def title(self) -> str:
        return writing.title(read(self.text))

    def odds(self) -> Odds[int]:
        first = read(self.text)[0]
        return exact_odds(first.expression, first.times)

    def slow(self) -> bool:
        line = read(self.text)
        needed = [(line[0].expression, line[0].times), *map(chart_source, line)]
        return len(line) > _QUICK_PARTS or any(quick_odds(*one) is None for one in needed)

    def forecast(self) -> Forecast:
        return forecast(read(self.text), self.target, self.view)

    def takes_target(self) -> bool:
        """Whether a bar can be tapped as a target. A single test has its target already."""
        first = read(self.text)[0]
        return bool(first.repeats or not first.expression.tests)

    def next_step(self, answers: Answers) -> Step:
        return RolledLine(read(self.text), answers).step

    def proof(self, answers: Answers) -> Proof:
        rolled = RolledLine(read(self.text), answers)
        if self.target is None or rolled.waiting or not self.takes_target():
            return proof(rolled, None)
        return proof(rolled, _goal(rolled.line[0], self.target, self.view))

    def facts(self, answers: Answers) -> dict[str, Any]:
        line = read(self.text)
        if len(line) == 1 and not line[0].repeats:
            return {}
        rolled = RolledLine(line, answers)
        parts = rolled.outcomes if len(line) > 1 else [one.outcome for one in rolled.parts[0]]
        return {} if rolled.waiting else {"parts": list(map(str, parts))}


def is_average(number: str, dice: str) -> bool:
    """Whether the number is the average that a book prints beside the dice, as in `7 (2d6)`."""
    try:
        return bool(parse(f"{number} ({exact_spelling(dice)})"))
    except NotationError:
        return False


@lru_cache(maxsize=256)
def _goal(part: Part, target: int, view: View) -> Goal | None:
    """The goal that a tapped target sets, or None if that would need slow odds.

    An exact target stands for its whole bar, as in the headline, and so needs the odds. A proof
    must never wait for slow ones: then only the chart says whether the target was met.
    """
    if view != "exactly":
        return goal_of(target, view, [])
    odds = quick_odds(*chart_source(part))
    return goal_of(target, view, bins(odds)) if odds else None
