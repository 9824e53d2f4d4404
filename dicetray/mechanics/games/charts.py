"""The chart of a roll whose result is a number, such as damage."""

from typing import get_args

from dicetray.mechanics.forecast import Bar, Figure, Forecast, View
from dicetray.mechanics.games.game import Wording
from dicetray.mechanics.notation.bars import bins
from dicetray.mechanics.notation.words import span_words
from dicetray.mechanics.odds import Odds


def forecast_of_totals(odds: Odds[int], wording: Wording) -> Forecast:
    bars = []
    for held in bins(odds):
        low, high = held.totals[0], held.totals[-1]
        label = span_words(low, high)
        words = wording.amount(low) if low == high else f"{label} {wording.many}".strip()
        outcomes = (low,) if low == high else held.totals
        bars.append(Bar(label, words, outcomes, held.chance, "a", held.at_least, held.at_most))
    mean = f"{float(odds.mean()):,.1f}".removesuffix(".0").replace("-", "−")
    headline = (Figure("Mean", mean), Figure("Range", span_words(min(odds), max(odds))))
    return Forecast(odds, headline, tuple(bars), wording.many or "total", (), get_args(View))
