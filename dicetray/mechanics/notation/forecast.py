"""An expression's odds, worded for the screen."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from dicetray.mechanics.forecast import Bar, Figure, Forecast, View
from dicetray.mechanics.notation.bars import Bin, bins
from dicetray.mechanics.notation.errors import TooCostly
from dicetray.mechanics.notation.goal import Goal, goal_of
from dicetray.mechanics.notation.odds import exact_odds
from dicetray.mechanics.notation.tree import Expression, Line, Part
from dicetray.mechanics.notation.words import comparison_words, figure, hits, span_words
from dicetray.mechanics.notation.writing import notation
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.words import percent

VIEWS: tuple[View, ...] = get_args(View)


def chart_source(part: Part) -> tuple[Expression, int]:
    """What a part's bars add up: the hits of a repeated test, and otherwise just one result."""
    return part.expression, part.times if part.expression.tests else 1


def forecast(line: Line, target: int | None, view: View) -> Forecast:
    """The forecast of a line, with a chart for each part.

    The target is for the first part. The forecast's odds are the line's, whatever its bars show.
    """
    first, *others = line
    whole = exact_odds(first.expression, first.times)
    chart = replace(_chart(first, exact_odds(*chart_source(first)), target, view), odds=whole)
    if not others:
        return chart
    charts = tuple(_other_chart(part, len(line)) for part in others)
    return replace(chart, name=_name(first), others=charts)


def _name(part: Part) -> str:
    return part.expression.label or notation(part)


def _other_chart(part: Part, parts: int) -> Forecast:
    try:
        chart = _chart(part, exact_odds(*chart_source(part), share=parts), None, "exactly")
    except TooCostly as error:
        chart = Forecast(Odds({}), (), (), notes=(str(error),))
    return replace(chart, name=_name(part))


def _chart(part: Part, odds: Odds[int], target: int | None, view: View) -> Forecast:
    expression, binned = part.expression, bins(odds)
    if (test := expression.tests) and not part.repeats:
        chance = Figure(comparison_words(test).capitalize(), percent(odds.chance(bool), 1))
        bars = tuple(_bar(each, "test", None) for each in binned)
        return Forecast(odds, (chance,), bars, views=VIEWS)
    goal = None if target is None else goal_of(target, view, binned)
    axis = "hits" if expression.comparison else "total"
    bars = tuple(_bar(each, axis, goal) for each in binned)
    mean, spread = _decimal(odds.mean()), span_words(binned[0].totals[0], binned[-1].totals[-1])
    notes: tuple[str, ...] = ()
    if test:
        notes = (f"Each hits {percent(odds.mean() / part.times, 1)} of the time",)
    elif part.times > 1:
        axis = f"{axis} of each of the {part.times} rolls"
    if goal is None:
        headline = (Figure("Mean hits" if test else "Mean", mean), Figure("Range", spread))
        return Forecast(odds, headline, bars, axis, notes, VIEWS)
    met = odds.chance(lambda total: goal.meets(total, total))
    aim = Figure(goal.words.capitalize(), percent(met, 1))
    return Forecast(
        odds, (aim,), bars, axis, (f"Mean {mean}", *(notes or [f"Range {spread}"])), VIEWS
    )


def _bar(held: Bin, kind: str, goal: Goal | None) -> Bar:
    """`kind` is "test", "hits" or "total"."""
    low, high = held.totals[0], held.totals[-1]
    if kind == "test":
        label = words = "Success" if low else "Failure"
    elif low == high:
        label, words = figure(low), hits(low) if kind == "hits" else figure(low)
    else:
        label, words = {
            "low": (f"≤{figure(high)}", Goal(None, high).words),
            "high": (f"{figure(low)}+", Goal(low, None).words),
            None: (span_words(low, high), Goal(low, high).words),
        }[held.tail]
        words += " hits" if kind == "hits" else ""
    met = bool(low) if kind == "test" else goal is None or goal.meets(low, high)
    side = "a" if met else "aside"
    outcomes = (low,) if low == high else held.totals
    return Bar(label, words, outcomes, held.chance, side, held.at_least, held.at_most)


def _decimal(number: Fraction) -> str:
    """To two places, or none for thousands, without trailing zeros."""
    if abs(number) >= 1000 and number.denominator != 2:
        return figure(round(number))
    whole, hundredths = divmod(int(abs(number) * 100 + Fraction(1, 2)), 100)
    sign = "−" if number < 0 and (whole or hundredths) else ""
    return f"{sign}{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")
