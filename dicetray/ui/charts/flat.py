"""Charts whose bars have nothing to say, and the chance that is shown in their place."""

from collections.abc import Sequence
from itertools import groupby

from dicetray.mechanics.forecast import Bar, Figure, View
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.words import percent


def is_flat(bars: Sequence[Bar], view: View = "exactly") -> bool:
    """Whether there is only one bar, or a run of numbered bars that are all the same height.

    Equal bars with names are not flat: they list the rows of a table, or the people in a round.
    """
    if len(bars) <= 2:
        return len(bars) == 1
    height = bars[0].height(view)
    return all(bar.height(view) == height and not any(map(str.isalpha, bar.label)) for bar in bars)


def telling_chance(bars: Sequence[Bar], rolled: Outcome | None) -> Figure:
    """The one chance worth reading from a flat chart.

    After a roll it is that of landing on the same side of the target, or else of rolling as high.
    """
    hit = next((bar for bar in bars if rolled is not None and rolled in bar.outcomes), None)
    if hit and len({bar.side for bar in bars}) > 1:
        runs = (list(run) for _, run in groupby(bars, lambda bar: bar.side))
        alike = next(run for run in runs if hit in run)
        label = hit.label if len(alike) == 1 else f"{alike[0].label} to {alike[-1].label}"
        return Figure(label, percent(hit.chance * len(alike)))
    if hit and hit.at_least is not None and hit.at_least < 1:
        return Figure(f"{hit.label} or more", percent(hit.at_least))
    return Figure(hit.label if hit else "Each result", percent(bars[0].chance))
