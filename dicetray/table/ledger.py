"""The map bounty: payouts to those present, and cash that becomes XP when it is spent."""

from dataclasses import dataclass, replace

from dicetray.mechanics import RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.words import count, named

MAX_ROOMS = 999
MAX_BOUNTY = 9_999
MAX_SPEND = 999_999_999


@dataclass(frozen=True)
class Line:
    """A line of the ledger: each name gains `each` in cash, or spends it if it is negative."""

    names: tuple[str, ...]
    each: int
    rooms: int = 0
    bounty: int = 0

    def __post_init__(self) -> None:
        if not self.names:
            raise RuleError("Nobody is here to be paid: mark who is here under Players.")

    def words(self) -> str:
        if self.each < 0:
            return f"{named(self.names[0])} spent {-self.each:,} sp"
        paid = ", ".join(map(named, self.names))
        return f"{count(self.rooms, 'room')} at {self.bounty:,} sp: {self.each:,} sp each to {paid}"


@dataclass(frozen=True)
class Delve:
    rooms: int = 0  # mapped and not yet paid for
    bounty: int = 10
    ledger: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        require_range("Rooms", self.rooms, 0, MAX_ROOMS)
        require_range("The bounty", self.bounty, 1, MAX_BOUNTY)

    def cash(self, name: str) -> int:
        return sum(line.each for line in self.ledger if name in line.names)

    def xp(self, name: str) -> int:
        return -sum(line.each for line in self.ledger if name in line.names and line.each < 0)

    @property
    def remainder(self) -> int:
        """What did not divide evenly, kept for the next payout."""
        payouts = (line for line in self.ledger if line.rooms)
        return sum(line.rooms * line.bounty - line.each * len(line.names) for line in payouts)

    def share(self, present: int) -> int:
        return (self.rooms * self.bounty + self.remainder) // present if present else 0

    def pay(self, names: tuple[str, ...]) -> "Delve":
        if not self.rooms:
            raise RuleError("No rooms have been mapped since the last payout.")
        line = Line(names, self.share(len(names)), self.rooms, self.bounty)
        return replace(self, rooms=0, ledger=(*self.ledger, line))

    def spend(self, name: str, amount: int) -> "Delve":
        require_range("The amount", amount, 1, MAX_SPEND)
        if amount > (cash := self.cash(name)):
            raise RuleError(f"{named(name)} has {cash:,} sp, and cannot spend {amount:,}.")
        return replace(self, ledger=(*self.ledger, Line((name,), -amount)))

    def take_back(self, place: int) -> "Delve":
        """Remove a line. A payout's rooms wait to be paid for again."""
        line = self.ledger[place]
        ledger = self.ledger[:place] + self.ledger[place + 1 :]
        if self.rooms + line.rooms > MAX_ROOMS:
            raise RuleError(f"That would leave over {MAX_ROOMS} rooms unpaid: pay for some first.")
        after = replace(self, rooms=self.rooms + line.rooms, ledger=ledger)
        for name in line.names:
            if after.cash(name) < 0:
                raise RuleError(
                    f"{named(name)} has spent some of that: take back the spending first."
                )
        if after.remainder < 0:
            raise RuleError("A later payout used its remainder: take that one back first.")
        return after
