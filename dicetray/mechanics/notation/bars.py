"""The grouping of totals into bars, so that any odds stay legible."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate, count, pairwise
from math import gcd
from typing import Literal

from msgspec import Struct

from dicetray.mechanics.odds import Odds

MAX_BARS = 30
_TAIL = 2000  # a tail is negligible if it comes up less than once in this many rolls


class Bin(Struct, frozen=True):
    """The run of totals that share one bar. The first and the last are possible."""

    totals: range
    chance: Fraction
    at_least: Fraction
    at_most: Fraction
    tail: Literal["low", "high"] | None = None


def bins(odds: Odds[int]) -> list[Bin]:
    weights = odds.weights
    totals, running = list(weights), [0, *accumulate(weights.values())]
    everything = running[-1]
    stride = gcd(*(total - totals[0] for total in totals)) or 1
    first, last = 0, len(totals) - 1
    if len(totals) > MAX_BARS:
        slight = everything // _TAIL
        first, last = (
            bisect_right(running, slight) - 1,
            bisect_left(running, everything - slight) - 1,
        )
    if last - first + 1 + (first > 0) + (last < len(totals) - 1) <= MAX_BARS:
        cuts, width = list(range(first, last + 2)), stride
    else:
        cuts, width = _round_cuts(totals, first, last, stride)
    made = []
    for start, stop in pairwise(sorted({0, *cuts, len(totals)})):
        low, high = totals[start], totals[stop - 1]
        folded = high - low >= width
        made.append(
            Bin(
                range(low, high + 1, stride),
                Fraction(running[stop] - running[start], everything),
                Fraction(everything - running[start], everything),
                Fraction(running[stop], everything),
                ("high" if start else "low") if folded else None,
            )
        )
    return made


def _round_cuts(totals: list[int], first: int, last: int, stride: int) -> tuple[list[int], int]:
    """Where the bins of the narrowest round width start, and that width.

    It is a multiple of the stride, or 10d6×3 would put two totals in one bin and one in the next.
    """
    widths = (stride * digit * 10**power for power in count() for digit in (1, 2, 5))
    while True:
        width = next(widths)
        # With no tail to fold, bins start at the lowest total: d% has 1–5, and no stubs.
        origin = totals[0] if totals[first] - totals[0] < width else 0
        start = totals[first] - (totals[first] - origin) % width
        edges = range(start, totals[last] + width + 1, width)
        if len(edges) + 1 <= MAX_BARS:
            return [bisect_left(totals, edge) for edge in edges], width
