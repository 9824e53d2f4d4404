"""How likely a stored roll was: to be won, and to come out as far from the middle as it did.

Most rolls repeat an earlier set-up, so each set-up's odds are read once.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache

from dicetray.campaign.log.entry import Entry
from dicetray.mechanics import Check, Contest, RuleError
from dicetray.mechanics.forecast import Bar
from dicetray.mechanics.games import FormulaCheck, GameSkill, Several
from dicetray.mechanics.odds import Outcome

_SET_UPS_KEPT = 4096


@dataclass(frozen=True)
class Trial:
    """One person's part in a roll that they could win."""

    who: int
    chance: Fraction  # that they had of winning
    won: bool
    is_contest: bool


def trials_in(entry: Entry) -> list[Trial]:
    """A trial for each attempt in a finished roll, and for each attempt's opponent in a contest."""
    if entry.outcome is None:
        return []
    set_up, trials = _set_up_of(entry), []
    outcomes = entry.recorded.get("members", [entry.outcome])
    for place, check, side, chance in set_up.sides:
        if (who := entry.sides.get(side)) and place < len(outcomes):
            outcome = _outcome(check, outcomes[place])
            won = int(outcome) < 0 if side.startswith("b") else check.wins(outcome)
            trials.append(Trial(who, chance, won, isinstance(check, Contest)))
    return trials


def rarity_of(entry: Entry) -> Fraction | None:
    """The chance of a result at least this far out. None where no result is rarer than the rest."""
    set_up = _set_up_of(entry)
    if entry.outcome is None or not (set_up.check and set_up.check.has_extremes):
        return None
    outcome = _outcome(set_up.check, entry.outcome)
    if not (bar := next((one for one in set_up.bars if _spans(one, outcome)), None)):
        return None
    tails = [tail for tail in (bar.at_least, bar.at_most) if tail]
    if isinstance(set_up.check, Several) and bar.at_least:  # for all to fail can be rare too
        tails.append(1 - bar.at_least + bar.chance)
    return min(tails, default=bar.chance)


@dataclass(frozen=True)
class _SetUp:
    """What all rolls with one set-up have in common, read from any one of them."""

    key: tuple[str, str]
    entry: Entry = field(compare=False)

    @property
    def check(self) -> Check | None:
        return self.entry.check

    @cached_property
    def bars(self) -> Sequence[Bar]:
        """Its chart: the stored one, unless it is quicker to work it out."""
        check = self.check
        is_quick = isinstance(check, Contest) and not check.slow()
        if not is_quick and self.entry.picture and (forecast := self.entry.shown.forecast):
            return forecast.bars
        if isinstance(check, Contest):
            return _contest_bars(check)
        return check.forecast().bars if check and not check.slow() else ()

    @cached_property
    def sides(self) -> list[tuple[int, Check, str, Fraction]]:
        """For each side that can win: its attempt's place and check, the side, and its chance."""
        check = self.check
        found: list[tuple[int, Check, str, Fraction]] = []
        members = check.members if isinstance(check, Several) else [check] if check else []
        for place, member in enumerate(members):
            alone = member is check
            names = {"a": "a", "b": "b"} if alone else {"a": f"{place + 1}", "b": f"b{place + 1}"}
            if isinstance(member, Contest):
                bars = self.bars if alone else _contest_bars(member)
                for side, name in names.items():
                    chance = sum((bar.chance for bar in bars if bar.side == side), Fraction(0))
                    found.append((place, member, name, chance))
            elif _can_be_won(member):
                with suppress(RuleError):  # its odds cost too much to work out
                    found.append((place, member, names["a"], _chance_to_win(member)))
        return found


def _set_up_of(entry: Entry) -> _SetUp:
    return _first_alike(_SetUp((entry.setup, entry.known.respelt), entry))


@lru_cache(maxsize=_SET_UPS_KEPT)
def _first_alike(set_up: _SetUp) -> _SetUp:
    """The first equal set-up that was seen, which has done its working already."""
    return set_up


def _contest_bars(contest: Contest) -> tuple[Bar, ...]:
    return _bars_for(contest.a, contest.b, contest.method, contest.marker, contest.tie)


@lru_cache(maxsize=_SET_UPS_KEPT)
def _bars_for(a: int, b: int, method: str, marker: str, tie: str) -> tuple[Bar, ...]:
    contest = Contest(a, b, method=method, marker=marker, tie=tie)
    return contest.bars(contest.odds())


def _can_be_won(check: Check) -> bool:
    """Whether a game's roll is won or lost. Damage has only a total."""
    if isinstance(check, FormulaCheck):
        return any(one.wins for one in check.rule.outcomes)
    return isinstance(check, GameSkill) and check.pool.size > 0


@lru_cache(maxsize=_SET_UPS_KEPT)
def _chance_to_win(check: Check) -> Fraction:
    return check.odds().chance(check.wins)


def _outcome(check: Check, text: str) -> Outcome:
    """An outcome from the text that the log holds."""
    is_name = isinstance(check, FormulaCheck) and check.rule.outcomes
    return int(text) if text.removeprefix("-").isdecimal() and not is_name else text


def _spans(bar: Bar, outcome: Outcome) -> bool:
    """Whether an outcome is one of a bar's. A stored bar has only the ends of its totals."""
    if not bar.outcomes or isinstance(outcome, str):
        return outcome in bar.outcomes
    first, last = bar.outcomes[0], bar.outcomes[-1]
    return isinstance(first, int) and isinstance(last, int) and first <= outcome <= last
