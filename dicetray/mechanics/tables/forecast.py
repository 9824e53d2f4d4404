"""A table's odds as bars: one a row, or one for each run of rows when there are many."""

from fractions import Fraction

from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.tables.table import RandomTable, TableRow, range_words
from dicetray.mechanics.words import clip, count, percent

MAX_BARS = 20
_RUNS = (1, 2, 5, 10, 20, 25, 50)  # rows to a bar: round numbers, up to the longest table
_LABEL = 24


def forecast(table: RandomTable, odds: Odds[int]) -> Forecast:
    rows = table.rows
    chances = [odds.get(place, Fraction()) for place in range(1, len(rows) + 1)]
    size = next(size for size in _RUNS if size * MAX_BARS >= len(rows))
    bars = tuple(
        _bar(rows[start : start + size], start + 1, sum(chances[start : start + size], Fraction()))
        for start in range(0, len(rows), size)
    )
    best = max(chances)
    if len(set(chances)) == 1:
        label = "Each row"
    elif (tied := chances.count(best)) > 1:
        label = f"Each of the {tied} likeliest"
    else:
        label = f"Likeliest: {clip(rows[chances.index(best)].text, _LABEL)}"
    notes = [f"Each bar holds up to {size} rows."] if size > 1 else []
    if never := chances.count(Fraction()):
        notes.append(f"{count(never, 'row')} cannot come up without another modifier.")
    headline = Figure(label, percent(best, 1 if best < Fraction(1, 20) else 0))
    return Forecast(odds, (headline,), bars, table.dice.name if size > 1 else "", tuple(notes))


def _bar(rows: tuple[TableRow, ...], first: int, chance: Fraction) -> Bar:
    outcomes = tuple(range(first, first + len(rows)))
    if len(rows) == 1:
        words = f"{rows[0].label}: {rows[0].text}"
        return Bar(clip(rows[0].text, _LABEL), clip(words, 60), outcomes, chance)
    lows = [low for row in rows for low, _ in row.ranges]
    highs = [high for row in rows for _, high in row.ranges]
    low = None if None in lows else min(end for end in lows if end is not None)
    high = None if None in highs else max(end for end in highs if end is not None)
    label = range_words((low, high))
    return Bar(label, f"{label}: {len(rows)} rows", outcomes, chance)
