"""A typed expression as a check."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import require_one_of, require_range, wrong_type
from dicetray.mechanics.forecast import Forecast, View
from dicetray.mechanics.notation import words
from dicetray.mechanics.notation.bars import bins
from dicetray.mechanics.notation.forecast import VIEWS, forecast
from dicetray.mechanics.notation.goal import Goal, goal_of
from dicetray.mechanics.notation.odds import exact_odds, quick_odds
from dicetray.mechanics.notation.parse import MAX_NUMBER, parse
from dicetray.mechanics.notation.proof import proof
from dicetray.mechanics.notation.roll import Rolled
from dicetray.mechanics.notation.tree import Expression
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import Answers, Step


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
        parse(self.text)
        require_one_of("The view", self.view, VIEWS)
        if self.target is not None:
            require_range("The target", self.target, -MAX_NUMBER, MAX_NUMBER)

    def reading(self) -> str:
        """How the text was read, in words."""
        return words.reading(parse(self.text))

    def title(self) -> str:
        return words.title(parse(self.text))

    def odds(self) -> Odds[int]:
        return exact_odds(parse(self.text))

    def slow(self) -> bool:
        return quick_odds(parse(self.text)) is None

    def forecast(self) -> Forecast:
        return forecast(parse(self.text), self.target, self.view)

    def next_step(self, answers: Answers) -> Step:
        return Rolled(parse(self.text), answers).step

    def proof(self, answers: Answers) -> Proof:
        expression = parse(self.text)
        rolled = Rolled(expression, answers)
        if self.target is None or expression.tests or rolled.waiting:
            return proof(rolled, None)
        return proof(rolled, _goal(expression, self.target, self.view))


@lru_cache(maxsize=256)
def _goal(expression: Expression, target: int, view: View) -> Goal | None:
    """An exact target stands for its whole bar, as in the headline, and so needs the odds.

    A proof must never wait for slow ones: then only the chart says whether the target was met.
    """
    if view != "exactly":
        return goal_of(target, view, [])
    odds = quick_odds(expression)
    return goal_of(target, view, bins(odds)) if odds else None
