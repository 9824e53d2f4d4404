"""The odds as people read them: a headline, labelled bars and a few notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from dicetray.mechanics.odds import Odds, Outcome
from dicetray.mechanics.words import percent

View = Literal["exactly", "at-least", "at-most"]


class Figure(Struct, frozen=True):
    """A headline number, and what it is the chance of."""

    label: str
    text: str
    side: str = "a"


@dataclass(frozen=True)
class Bar:
    """One bar of a chart: some outcomes, and their chance."""

    label: str  # short, for the axis
    words: str  # the outcome in full
    outcomes: Sequence[Outcome]  # empty for a bar that is only there to compare with
    chance: Fraction
    side: str = "a"
    at_least: Fraction | None = None
    at_most: Fraction | None = None

    def height(self, view: View) -> Fraction:
        """The chance that the bar shows in this view."""
        running = {"at-least": self.at_least, "at-most": self.at_most}.get(view)
        return self.chance if running is None else running


@dataclass(frozen=True)
class Forecast:
    """A check's odds, worded for the screen."""

    odds: Odds[Any]
    headline: tuple[Figure, ...]
    bars: tuple[Bar, ...]
    axis: str = ""  # what the bars' labels count
    notes: tuple[str, ...] = ()
    views: tuple[View, ...] = ("exactly",)
    name: str = ""  # of this chart, among several
    others: tuple["Forecast", ...] = ()  # the charts of a list's other parts


def in_words(forecast: Forecast, bar_width: int = 0) -> list[str]:
    """The chart as lines of text. With a `bar_width`, each outcome's line draws its bar in `#`."""
    headline = " · ".join(f"{figure.label} {figure.text}" for figure in forecast.headline)
    lines = [": ".join(filter(None, (forecast.name, headline)))]
    tallest = max((bar.chance for bar in forecast.bars), default=0) or 1
    widest = max((len(bar.words) for bar in forecast.bars), default=0)
    for bar in forecast.bars:
        exactly = percent(bar.chance, 2)
        at_least = "" if bar.at_least is None else f"at least {percent(bar.at_least, 2)}"
        if bar_width:
            drawn = "#" * round(bar_width * bar.chance / tallest)
            lines.append(
                f"{bar.words:<{widest}} {exactly:>8} {drawn:<{bar_width}} {at_least}".rstrip()
            )
        else:
            lines.append(f"{bar.words}: {exactly}{', ' if at_least else ''}{at_least}")
    others = (line for other in forecast.others for line in in_words(other, bar_width))
    return [*lines, *forecast.notes, *others]
