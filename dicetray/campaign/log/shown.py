"""What a roll showed, kept with it so that no later change to a rule can alter it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from typing import Any

import msgspec

from dicetray.mechanics import Odds
from dicetray.mechanics.forecast import Bar, Figure, Forecast, View
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.proof import Proof


@dataclass(frozen=True)
class Shown:
    """A roll's tray and chart. The forecast is None if it was not ready when the dice fell."""

    proof: Proof
    settled: Outcome | None
    forecast: Forecast | None = None
    chance: Fraction | None = None  # of the settled outcome


@dataclass(frozen=True)
class _Stored:
    """A `Shown` without the forecast's exact odds, which can be far larger than its bars."""

    proof: Proof
    settled: Outcome | None
    chance: Fraction | None = None
    headline: tuple[Figure, ...] = ()
    bars: tuple[Bar, ...] = ()
    axis: str = ""
    notes: tuple[str, ...] = ()
    views: tuple[View, ...] = ()
    name: str = ""
    others: tuple["_Stored", ...] = ()  # a list's other charts, with empty proofs


def freeze(proof: Proof, settled: Outcome | None, forecast: Forecast | None) -> bytes:
    stored = _Stored(proof, settled)
    if forecast:
        marks = proof.marks or [() if settled is None else (settled,)]
        charts = zip_longest((forecast, *forecast.others), marks, fillvalue=())
        first, *others = (_chart(chart, rolled) for chart, rolled in charts if chart)
        chance = None if settled is None else forecast.odds.get(settled)
        stored = replace(first, proof=proof, settled=settled, chance=chance, others=tuple(others))
    return zlib.compress(msgspec.json.encode(stored, enc_hook=_hex))


def _chart(chart: Forecast, rolled: Sequence[Outcome]) -> _Stored:
    bars = tuple(replace(bar, outcomes=_ends(bar.outcomes, rolled)) for bar in chart.bars)
    words = chart.axis, chart.notes, chart.views, chart.name
    return _Stored(Proof(()), None, None, chart.headline, bars, *words)


def _ends(outcomes: Sequence[Outcome], rolled: Sequence[Outcome]) -> Sequence[Outcome]:
    """A bar may span a million totals. Only its ends, and those that were rolled, still matter."""
    if len(outcomes) <= 2:
        return tuple(outcomes)
    return (outcomes[0], *(one for one in rolled if one in outcomes), outcomes[-1])


def thaw(frozen: bytes) -> Shown | None:
    """None if it is damaged."""
    try:
        one = msgspec.json.decode(zlib.decompress(frozen), type=_Stored, dec_hook=_fraction)
    except (zlib.error, msgspec.MsgspecError):
        return None
    return Shown(one.proof, one.settled, _forecast(one) if one.views else None, one.chance)


def _forecast(one: _Stored) -> Forecast:
    words = one.axis, one.notes, one.views, one.name
    return Forecast(Odds({}), one.headline, one.bars, *words, tuple(map(_forecast, one.others)))


# In hexadecimal, because Python refuses very long decimals.
def _hex(chance: Fraction) -> str:
    return f"{chance.numerator:x}/{chance.denominator:x}"


def _fraction(kind: type, text: Any) -> Fraction:
    return Fraction(*(int(part, 16) for part in text.split("/")))
