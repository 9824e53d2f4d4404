"""Luck, from the exact odds: contests won against those expected, and faces against fair dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from dicetray.campaign.characters import Characters
from dicetray.campaign.log.entry import Entry
from dicetray.mechanics import Contest, Die
from dicetray.mechanics.contest.contest import SIDES, chance_to_win
from dicetray.mechanics.odds import how_many
from dicetray.mechanics.words import count, named

_ORDINARY = Fraction(1, 3)  # a night like this, or better, is no story


@dataclass(frozen=True)
class Luck:
    """One character's contests: the chance that they had in each, and how many they won."""

    name: str
    chances: tuple[Fraction, ...]
    won: int
    left_out: int = 0  # contests against veiled foes, whose odds the players may not know

    @property
    def expected(self) -> Fraction:
        return sum(self.chances, Fraction(0))

    def as_far(self) -> Fraction:
        """The exact chance of winning this many or more; or, below what was expected, or fewer."""
        good = self.won >= self.expected
        wins = how_many(self.chances)
        return wins.chance(lambda won: won >= self.won if good else won <= self.won)

    def words(self) -> str:
        veiled = f"{count(self.left_out, 'contest')} against veiled foes"
        if not self.chances:
            return f"{named(self.name)} had only {veiled}, so their luck is not told."
        chance, how = self.as_far(), "well" if self.won >= self.expected else "badly"
        verdict = (
            "ordinary luck"
            if chance > _ORDINARY
            else f"one night in {_rarity(chance)} goes as {how}"
        )
        record = f"{named(self.name)} won {self.won} of {len(self.chances)}"
        told = f"{record}, against {float(self.expected):.1f} expected: {verdict}."
        return f"{told} That leaves out {veiled}." if self.left_out else told


@dataclass(frozen=True)
class Tally:
    """How often each face of one kind of die came up."""

    die: str
    real: bool  # whether they were real dice, entered by hand
    counts: dict[int, int]  # by face, in order

    def fair(self) -> float:
        """How often fair dice give each face."""
        return sum(self.counts.values()) / len(self.counts)

    def words(self) -> str:
        rolled = sum(self.counts.values())
        mean = sum(face * times for face, times in self.counts.items()) / rolled
        fair = sum(self.counts) / len(self.counts)
        name = f"Real {self.die}" if self.real else self.die
        return f"{name}: {rolled} rolled, averaging {mean:.1f} where fair dice give {fair:.1f}"


def _rarity(chance: Fraction) -> str:
    times = round(1 / chance)
    return f"{times:,}" if times < 1_000_000 else "a million or more"


def luck_of(
    entries: Iterable[Entry], characters: Characters, veiled: Iterable[Entry] = ()
) -> list[Luck]:
    """The luck of all who are not on the list of foes, in the order in which they first fought.

    The `veiled` rolls are only counted, so that each person's luck can say what it leaves out.
    """
    fought: dict[int, list[tuple[Fraction, bool]]] = {}
    for entry, contest, side, who in _contestants(entries, characters):
        won = int(entry.outcome or 0) * (1 if side == "a" else -1) > 0
        fought.setdefault(who, []).append((_chance_to_win(entry, contest, side), won))
    left_out = Counter(
        who for *_, who in _contestants(veiled, characters) if characters[who].is_player
    )
    return [
        Luck(
            characters[who].name,
            tuple(one for one, _ in own),
            sum(won for _, won in own),
            left_out[who],
        )
        for who in {**fought, **left_out}
        for own in [fought.get(who, [])]
    ]


def _contestants(
    entries: Iterable[Entry], characters: Characters
) -> Iterator[tuple[Entry, Contest, str, int]]:
    """Each side of each contest that is not a listed foe's, with whose it is."""
    for entry in entries:
        if isinstance(entry.check, Contest) and entry.outcome:
            for side in SIDES:
                if (who := entry.sides.get(side)) and not characters[who].foe:
                    yield entry, entry.check, side, who


def _chance_to_win(entry: Entry, contest: Contest, side: str) -> Fraction:
    if forecast := entry.shown.forecast:  # as it was that night
        return sum((bar.chance for bar in forecast.bars if bar.side == side), Fraction(0))
    return chance_to_win(_odds(replace(contest, names=Contest.names)), SIDES.index(side))


_odds = lru_cache(maxsize=256)(Contest.odds)


def tallies(entries: Iterable[Entry]) -> list[Tally]:
    """A tally for each kind of die, real ones last. A highest die on its own is no fair sample."""
    rolled: dict[tuple[bool, int, str], Counter[int]] = {}
    for entry in entries:
        for one in entry.recorded["dice"]:
            faces = set(Die(one["die"]).faces)
            if 1 < len(faces) <= 20 and not one.get("highest"):
                kind = bool(one.get("entered")), -len(faces), one["die"]
                rolled.setdefault(kind, Counter())[one["value"]] += 1
    return [
        Tally(die, real, {face: counts[face] for face in sorted(set(Die(die).faces))})
        for (real, _, die), counts in sorted(rolled.items())
    ]
