"""The interface of a contest method: which dice, who won, and in how many ways."""

from abc import ABC, abstractmethod

from msgspec import Struct

from dicetray.mechanics.proof import Piece

Pair = tuple[int, int]
Hands = tuple[list[Piece], list[Piece]]


class Ruling(Struct, frozen=True):
    """A method's judgement of one throw: who won, by how much and why."""

    successes: int  # above zero for side a, below for side b, zero for a dead tie
    reason: str
    hands: Hands  # sorted and marked
    totals: tuple[str, str] = ("", "")


class Method(ABC):
    """One way to decide a contest: the dice for a DP, the ruling on them, and their odds."""

    label: str
    summary: str

    @abstractmethod
    def dice(self, dp: int, marker: str) -> list[str]:
        """The names of the dice that one side throws."""

    def bonus(self, dp: int) -> int:
        """The flat number that one side adds."""
        return 0

    @abstractmethod
    def rule(self, dps: Pair, hands: Hands) -> Ruling:
        """Judge one throw."""

    @abstractmethod
    def ways(self, dps: Pair, marker: str) -> dict[int, int]:
        """The ways to reach each signed number of successes in one throw."""

    def slow(self, dps: Pair) -> bool:
        return False
