"""The party's money: payouts to those present, and cash that becomes XP when it is spent."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from dicetray.campaign.characters import Characters
from dicetray.campaign.ids import Who
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.words import count, short_name

MAX_ROOMS = 999
MAX_RATE = 9_999
MAX_SPEND = 999_999_999
_NAMED = 8  # on one line


@dataclass(frozen=True)
class Bounty:
    """The rooms that are mapped and not yet paid for, and the silver that each earns."""

    rooms: int = 0
    rate: int = 10

    def __post_init__(self) -> None:
        require_range("Rooms", self.rooms, 0, MAX_ROOMS)
        require_range("The bounty", self.rate, 1, MAX_RATE)


@dataclass(frozen=True)
class Line:
    """A line of the ledger: these people gain `each` in cash, or spend it if it is negative."""

    people: tuple[Who, ...]
    each: int
    rooms: int = 0
    rate: int = 0
    treasure: int = 0
    time: datetime | None = None  # format 1 kept none

    @property
    def left_over(self) -> int:
        """What a payout adds to the remainder. It is negative if it takes from it."""
        return self.rooms * self.rate + self.treasure - self.each * len(self.people)

    def words(self, characters: Characters) -> str:
        names = ", ".join(short_name(characters[who].name) for who in self.people[:_NAMED])
        if len(self.people) > _NAMED:
            names += f" and {len(self.people) - _NAMED} more"
        if self.each < 0:
            return f"{names} spent {-self.each:,} sp"
        rooms = f"{count(self.rooms, 'room')} at {self.rate:,} sp"
        what = f"Treasure of {self.treasure:,} sp" if self.treasure else rooms
        if self.left_over < 0:
            what += f", and {-self.left_over:,} sp kept from before"
        kept = f", with {self.left_over:,} sp kept for the next payout" * (self.left_over > 0)
        return f"{what}: {self.each:,} sp each to {names}{kept}"


@dataclass(frozen=True)
class Ledger:
    """Every payment and every spending, oldest first."""

    lines: tuple[Line, ...] = ()

    def cash(self, who: int) -> int:
        return self._totals[who, False] - self.xp(who)

    def xp(self, who: int) -> int:
        return self._totals[who, True]

    @cached_property
    def remainder(self) -> int:
        """What did not divide evenly, kept for the next payout."""
        return sum(line.left_over for line in self.lines if line.each >= 0)

    def share(self, silver: int, present: int) -> int:
        return (silver + self.remainder) // present if present else 0

    def knows(self, who: int) -> bool:
        return (who, False) in self._totals

    @cached_property
    def _totals(self) -> Counter[tuple[int, bool]]:
        """Silver by who, and by whether it was spent. The same party is summed only once."""
        parties: Counter[tuple[tuple[int, ...], bool]] = Counter()
        for line in self.lines:
            parties[line.people, line.each < 0] += abs(line.each)
        totals: Counter[tuple[int, bool]] = Counter()
        for (people, spent), silver in parties.items():
            for who in people:
                totals[who, spent] += silver
        return totals
