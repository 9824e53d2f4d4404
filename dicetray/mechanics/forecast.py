"""The odds as people read them: a headline, labelled bars and a few notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from dicetray.mechanics.odds import Odds, Outcome

View = Literal["exactly", "at-least", "at-most"]


@dataclass(frozen=True)
class Figure:
    label: str
    text: str
    side: str = "a"


@dataclass(frozen=True)
class Bar:
    label: str  # short, for the axis
    words: str  # the outcome in full
    outcomes: Sequence[Outcome]  # empty for a bar that is only there to compare with
    chance: Fraction
    side: str = "a"
    at_least: Fraction | None = None
    at_most: Fraction | None = None

    def height(self, view: View) -> Fraction:
        running = {"at-least": self.at_least, "at-most": self.at_most}.get(view)
        return self.chance if running is None else running


@dataclass(frozen=True)
class Forecast:
    odds: Odds[Any]
    headline: tuple[Figure, ...]
    bars: tuple[Bar, ...]
    axis: str = ""  # what the bars' labels count
    notes: tuple[str, ...] = ()
    views: tuple[View, ...] = ("exactly",)
