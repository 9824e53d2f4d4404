"""Each person's luck: the rolls that they won, against those that the exact odds expected."""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

import numpy as np
from msgspec import Struct

from dicetray.campaign.characters import Characters
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.nights.chances import Trial, trials_in
from dicetray.mechanics.words import short_name

_ORDINARY = 1 / 3  # a night that comes more often than this is no story
_RAREST_TOLD = 1e-6


class Luck(Struct, frozen=True):
    """One person's trials in one night."""

    name: str
    trials: tuple[Trial, ...]
    # Whether they won each trial against a veiled foe, whose odds the players may not know.
    veiled: tuple[bool, ...] = ()

    @property
    def won(self) -> int:
        return sum(one.won for one in self.trials)

    @property
    def expected(self) -> Fraction:
        return sum((one.chance for one in self.trials), Fraction(0))

    def in_contests(self) -> "Luck":
        return Luck(self.name, tuple(one for one in self.trials if one.is_contest))

    def words(self) -> str:
        veiled = f"won {sum(self.veiled)} of {len(self.veiled)} against veiled foes"
        if not self.trials:
            return f"{short_name(self.name)} {veiled}."
        chances, won = [float(one.chance) for one in self.trials], self.won
        record = f"won {won} of {len(chances)}, against {sum(chances):.1f} expected"
        told = f"{short_name(self.name)} {record}: {_how_lucky(chances, won)}."
        return f"{told} They also {veiled}." if self.veiled else told


def _how_lucky(chances: list[float], won: int) -> str:
    """How rare it is to win so many, or so few, in trials with these chances."""
    wins = reduce(np.convolve, (np.array((1 - chance, chance)) for chance in chances))
    is_good = won >= sum(chances)
    as_far = float(wins[won:].sum() if is_good else wins[: won + 1].sum())
    if as_far > _ORDINARY:
        return "ordinary luck"
    nights = f"{round(1 / as_far):,}" if as_far > _RAREST_TOLD else "a million or more"
    return f"one night in {nights} goes as {'well' if is_good else 'badly'}"


def luck_of(
    entries: Iterable[Entry], characters: Characters, veiled: Iterable[Entry] = ()
) -> list[Luck]:
    """The luck of all who are not on the list of foes, in the order in which they first rolled.

    Of the `veiled` rolls, only the players' wins are counted, and no odds.
    """
    trials: dict[int, list[Trial]] = {}
    for trial in (one for entry in entries for one in trials_in(entry)):
        trials.setdefault(trial.who, []).append(trial)
    wins: dict[int, list[bool]] = {}
    for trial in (one for entry in veiled for one in trials_in(entry)):
        if characters[trial.who].is_player:
            wins.setdefault(trial.who, []).append(trial.won)
    return [
        Luck(characters[who].name, tuple(trials.get(who, ())), tuple(wins.get(who, ())))
        for who in dict.fromkeys((*trials, *wins))
        if not characters[who].foe
    ]
