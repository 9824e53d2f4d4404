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
class _Tray:
    """The part of a picture that is the roll's own."""

    proof: Proof
    settled: Outcome | None
    chance: Fraction | None = None


@dataclass(frozen=True)
class _Chart:
    """A forecast without its exact odds, which can be far larger than its bars."""

    headline: tuple[Figure, ...] = ()
    bars: tuple[Bar, ...] = ()
    axis: str = ""
    notes: tuple[str, ...] = ()
    views: tuple[View, ...] = ()
    name: str = ""
    others: tuple["_Chart", ...] = ()  # a list's other charts


def encode_picture(proof: Proof, settled: Outcome | None, forecast: Forecast | None) -> bytes:
    """Make a roll's picture: a zlib stream of JSON for the tray, and then one for the chart.

    They are apart so that storage can keep one copy of a chart that many rolls have.
    """
    if not forecast:
        return _compress(_Tray(proof, settled))
    marks = proof.marks or [() if settled is None else (settled,)]
    charts = zip_longest((forecast, *forecast.others), marks, fillvalue=())
    first, *others = (_chart_to_store(chart, rolled) for chart, rolled in charts if chart)
    chance = None if settled is None else forecast.odds.get(settled)
    tray, chart = _Tray(proof, settled, chance), replace(first, others=tuple(others))
    return _compress(tray) + _compress(chart)


def _compress(part: _Tray | _Chart) -> bytes:
    return zlib.compress(msgspec.json.encode(part, enc_hook=_encode_fraction))


def _chart_to_store(chart: Forecast, rolled: Sequence[Outcome]) -> _Chart:
    bars = tuple(
        replace(bar, outcomes=_outcomes_to_keep(bar.outcomes, rolled)) for bar in chart.bars
    )
    return _Chart(chart.headline, bars, chart.axis, chart.notes, chart.views, chart.name)


def _outcomes_to_keep(outcomes: Sequence[Outcome], rolled: Sequence[Outcome]) -> Sequence[Outcome]:
    """A bar's first and last outcomes, and any that were rolled. A bar may span a million."""
    if len(outcomes) <= 2:
        return tuple(outcomes)
    return (outcomes[0], *(one for one in rolled if one in outcomes), outcomes[-1])


def decode_picture(picture: bytes) -> Shown | None:
    """Read a picture back, or return None if it is damaged."""
    reader = zlib.decompressobj()
    try:
        first = reader.decompress(picture)
        # A picture from format 2 has the fields of both in its one stream.
        second = zlib.decompress(reader.unused_data) if reader.unused_data else first
        tray = msgspec.json.decode(first, type=_Tray, dec_hook=_decode_fraction)
        chart = msgspec.json.decode(second, type=_Chart, dec_hook=_decode_fraction)
    except (zlib.error, msgspec.MsgspecError):
        return None
    forecast = _forecast_from(chart) if chart.views else None
    return Shown(tray.proof, tray.settled, forecast, tray.chance)


def is_intact(picture: bytes) -> bool:
    """Whether a picture's checksums hold. This is far quicker than `decode_picture`."""
    reader = zlib.decompressobj()
    try:
        reader.decompress(picture)
        if reader.unused_data:
            zlib.decompress(reader.unused_data)
    except zlib.error:
        return False
    return reader.eof


def _forecast_from(one: _Chart) -> Forecast:
    words = one.axis, one.notes, one.views, one.name
    others = tuple(map(_forecast_from, one.others))
    return Forecast(Odds({}), one.headline, one.bars, *words, others)


def _encode_fraction(chance: Fraction) -> str:
    """A fraction in hexadecimal, because Python refuses very long decimals."""
    return f"{chance.numerator:x}/{chance.denominator:x}"


def _decode_fraction(kind: type, text: Any) -> Fraction:
    return Fraction(*(int(part, 16) for part in text.split("/")))
