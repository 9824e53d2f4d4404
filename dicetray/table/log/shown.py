"""What a roll showed, kept with it so that no later change to a rule can alter it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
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


def freeze(proof: Proof, settled: Outcome | None, forecast: Forecast | None) -> bytes:
    stored = _Stored(proof, settled)
    if forecast:
        bars = tuple(replace(bar, outcomes=_ends(bar.outcomes, settled)) for bar in forecast.bars)
        chance = None if settled is None else forecast.odds.get(settled)
        words = forecast.axis, forecast.notes, forecast.views
        stored = _Stored(proof, settled, chance, forecast.headline, bars, *words)
    return zlib.compress(msgspec.json.encode(stored, enc_hook=_hex))


def _ends(outcomes: Sequence[Outcome], settled: Outcome | None) -> Sequence[Outcome]:
    """A bar may span a million totals. Only its ends, and the one that was rolled, still matter."""
    if len(outcomes) <= 2:
        return tuple(outcomes)
    rolled = [settled] if settled is not None and settled in outcomes else []
    return (outcomes[0], *rolled, outcomes[-1])


def thaw(frozen: bytes) -> Shown | None:
    """None if it is damaged."""
    try:
        one = msgspec.json.decode(zlib.decompress(frozen), type=_Stored, dec_hook=_fraction)
    except (zlib.error, msgspec.MsgspecError):
        return None
    forecast = Forecast(Odds({}), one.headline, one.bars, one.axis, one.notes, one.views)
    return Shown(one.proof, one.settled, forecast if one.views else None, one.chance)


# In hexadecimal, because Python refuses very long decimals.
def _hex(chance: Fraction) -> str:
    return f"{chance.numerator:x}/{chance.denominator:x}"


def _fraction(kind: type, text: Any) -> Fraction:
    return Fraction(*(int(part, 16) for part in text.split("/")))
