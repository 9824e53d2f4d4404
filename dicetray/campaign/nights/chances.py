"""How likely a stored roll was: to be won, and to come out as far from the middle as it did.

Both are read from its bars. Most rolls repeat an earlier set-up, whose bars are read only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from msgspec import Struct

from dicetray.campaign.log.entry import Entry
from dicetray.mechanics import Check, Contest, Dice
from dicetray.mechanics.forecast import Bar
from dicetray.mechanics.games import FormulaCheck, GameContest, GameSkill, Several
from dicetray.mechanics.registry import CHECKS

_CHARTS_KEPT = 8192
_CONTESTS = (Contest.kind, GameContest.kind)
_TRIALS = (*_CONTESTS, FormulaCheck.kind, GameSkill.kind)


class Trial(Struct, frozen=True):
    """One person's part in a roll that they could win or lose."""

    who: int
    chance: Fraction  # that they had of winning
    won: bool
    is_contest: bool


@dataclass(frozen=True)
class _Chart:
    """The bars of one kind of check. Side "a" has the roller's wins, and side "b" their losses."""

    kind: object
    bars: Sequence[Bar]

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        """Each side's chance to win. It is empty if nobody wins, as in a roll of damage."""
        has_losses = self.kind in _CONTESTS or any(bar.side == "b" for bar in self.bars)
        if not (self.kind in _TRIALS and has_losses):
            return {}
        return {
            side: sum((bar.chance for bar in self.bars if bar.side == side), Fraction(0))
            for side in ("ab" if self.kind in _CONTESTS else "a")
        }

    def bar_of(self, outcome: str) -> Bar | None:
        """The bar of an outcome, as the log writes it. A stored bar has only its totals' ends."""
        total = int(outcome) if outcome.removeprefix("-").isdecimal() else None
        for bar in self.bars:
            first, last = (bar.outcomes[0], bar.outcomes[-1]) if bar.outcomes else (None, None)
            if isinstance(first, int) and isinstance(last, int):
                if total is not None and first <= total <= last:
                    return bar
            elif outcome in bar.outcomes:
                return bar
        return None


@dataclass(frozen=True)
class _SetUp:
    """A key that is equal for all rolls with one set-up, and holds any one of them."""

    text: str
    respelt: str
    entry: Entry = field(compare=False)

    @classmethod
    def of(cls, entry: Entry) -> "_SetUp":
        return cls(entry.setup, entry.typed_facts.respelt if entry.kind == Dice.kind else "", entry)


def trials_in(entry: Entry) -> list[Trial]:
    """A trial for each attempt in a finished roll, and for each attempt's opponent in a contest."""
    if entry.outcome is None:
        return []
    if entry.kind in _TRIALS:
        return _trials(entry, _chart_of(_SetUp.of(entry)), entry.outcome, {"a": "a", "b": "b"})
    if entry.kind != Several.kind:
        return []
    attempts = zip(
        _members_charts(_SetUp.of(entry)), entry.face_record.get("members", ()), strict=False
    )
    return [
        trial
        for n, (chart, outcome) in enumerate(attempts, 1)
        for trial in _trials(entry, chart, outcome, {"a": str(n), "b": f"b{n}"})
    ]


def _trials(entry: Entry, chart: _Chart, outcome: str, sides: dict[str, str]) -> list[Trial]:
    """The trials of one attempt. `sides` says which of the roll's sides are its own two."""
    bar = chart.bar_of(outcome) if chart.chances else None
    return [
        Trial(who, chance, bar.side == side, chart.kind in _CONTESTS)
        for side, chance in chart.chances.items()
        if bar and (who := entry.sides.get(sides[side]))
    ]


def rarity_of(entry: Entry) -> Fraction | None:
    """The chance of a result at least this far out. None where no result is rarer than the rest."""
    kind = CHECKS.get(str(entry.kind))
    if entry.outcome is None or not (kind and kind.has_extremes):
        return None
    if not (bar := _chart_of(_SetUp.of(entry)).bar_of(entry.outcome)):
        return None
    tails = [tail for tail in (bar.at_least, bar.at_most) if tail]
    if kind is Several and bar.at_least:  # for all to fail can be rare too
        tails.append(1 - bar.at_least + bar.chance)
    return min(tails, key=float, default=bar.chance)


@lru_cache(maxsize=_CHARTS_KEPT)
def _chart_of(set_up: _SetUp) -> _Chart:
    """The chart that was stored with a roll, unless it has none or is quicker to work out."""
    entry = set_up.entry
    is_quick = entry.kind in _CONTESTS and entry.check and not entry.check.slow()
    if not is_quick and entry.picture and (forecast := entry.shown.forecast):
        return _Chart(entry.kind, forecast.bars)
    return _work_out_chart(entry.check) if entry.check else _Chart(entry.kind, ())


@lru_cache(maxsize=_CHARTS_KEPT)
def _members_charts(set_up: _SetUp) -> list[_Chart]:
    check = set_up.entry.check
    if not isinstance(check, Several) or check.adds_totals:
        return []
    return list(map(_work_out_chart, check.members))


def _work_out_chart(check: Check) -> _Chart:
    """The chart of a check. Names do not change the odds, so they are left out of the cache."""
    if isinstance(check, Contest):
        check = Contest(check.a, check.b, method=check.method, marker=check.marker, tie=check.tie)
    elif isinstance(check, FormulaCheck):
        check = replace(check, roller="", target="", picked=(), aim="")
    return _nameless_chart(check)


@lru_cache(maxsize=_CHARTS_KEPT)
def _nameless_chart(check: Check) -> _Chart:
    if isinstance(check, Contest):
        return _Chart(check.kind, check.bars(check.odds()))
    return _Chart(check.kind, () if check.slow() else check.forecast().bars)
