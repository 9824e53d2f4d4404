"""An expression's odds, worded for the screen."""

from fractions import Fraction
from typing import get_args

from dicetray.mechanics.forecast import Bar, Figure, Forecast, View
from dicetray.mechanics.notation.bars import Bin, bins
from dicetray.mechanics.notation.goal import Goal, goal_of
from dicetray.mechanics.notation.odds import exact_odds
from dicetray.mechanics.notation.tree import Expression
from dicetray.mechanics.notation.words import figure, hits, needed
from dicetray.mechanics.words import percent

VIEWS: tuple[View, ...] = get_args(View)


def forecast(expression: Expression, target: int | None, view: View) -> Forecast:
    odds = exact_odds(expression)
    binned = bins(odds)
    if test := expression.tests:
        chance = Figure(needed(test).capitalize(), percent(odds.chance(bool), 1))
        bars = tuple(_bar(each, expression, None) for each in binned)
        return Forecast(odds, (chance,), bars, views=VIEWS)
    goal = None if target is None else goal_of(target, view, binned)
    bars = tuple(_bar(each, expression, goal) for each in binned)
    mean, spread = _decimal(odds.mean()), _span(binned[0].totals[0], binned[-1].totals[-1])
    axis = "hits" if expression.counts else "total"
    if goal is None:
        return Forecast(
            odds, (Figure("Mean", mean), Figure("Range", spread)), bars, axis, (), VIEWS
        )
    met = odds.chance(lambda total: goal.meets(total, total))
    headline = (Figure(goal.words.capitalize(), percent(met, 1)),)
    return Forecast(odds, headline, bars, axis, (f"Mean {mean}", f"Range {spread}"), VIEWS)


def _bar(held: Bin, expression: Expression, goal: Goal | None) -> Bar:
    low, high = held.totals[0], held.totals[-1]
    if expression.tests:
        label = words = "Success" if low else "Failure"
    elif low == high:
        label, words = figure(low), hits(low) if expression.counts else figure(low)
    else:
        label, words = {
            "low": (f"≤{figure(high)}", Goal(None, high).words),
            "high": (f"{figure(low)}+", Goal(low, None).words),
            None: (_span(low, high), Goal(low, high).words),
        }[held.tail]
        words += " hits" if expression.counts else ""
    side = "a" if goal is None or goal.meets(low, high) else "aside"
    outcomes = (low,) if low == high else held.totals
    return Bar(label, words, outcomes, held.chance, side, held.at_least, held.at_most)


def _span(low: int, high: int) -> str:
    if low == high:
        return figure(low)
    return f"{figure(low)}{'–' if low >= 0 else ' to '}{figure(high)}"


def _decimal(number: Fraction) -> str:
    """To two places, or none for thousands, without trailing zeros."""
    if abs(number) >= 1000 and number.denominator != 2:
        return figure(round(number))
    whole, hundredths = divmod(int(abs(number) * 100 + Fraction(1, 2)), 100)
    sign = "−" if number < 0 and (whole or hundredths) else ""
    return f"{sign}{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")
