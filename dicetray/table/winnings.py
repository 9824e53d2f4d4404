"""Successes that wait for their owner's next contest."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Lot:
    """What one side took from one contest. A hidden contest's lots are empty until it is shown."""

    owner: int
    successes: int
    won_in: int
    spent_in: int | None = None  # kept, so that striking that roll gives them back
    void: bool = False  # the roll that won them is struck
    refunded: bool = False  # the roll that spent them is struck

    @property
    def in_hand(self) -> bool:
        return not self.void and (self.spent_in is None or self.refunded)


@dataclass(frozen=True)
class Winnings:
    """Every lot that is in hand, or that striking or restoring a roll could bring back."""

    lots: tuple[Lot, ...] = ()

    def in_hand(self, who: int) -> int:
        return sum(lot.successes for lot in self.lots if lot.owner == who and lot.in_hand)

    def after_contest(self, number: int, sides: Collection[int]) -> "Winnings":
        """Both sides' successes are spent or lapse, and each has an empty lot to win into."""
        kept = (
            replace(lot, spent_in=number, refunded=False) if lot.owner in sides else lot
            for lot in self.lots
            if lot.in_hand or lot.owner not in sides
        )
        return Winnings((*kept, *(Lot(who, 0, number) for who in sides)))

    def after_showing(
        self, number: int, sides: Mapping[str, int], outcome: str | None
    ) -> "Winnings":
        """The winner's lot is filled once everyone may know, even if it has lapsed meanwhile."""
        if all(lot.won_in != number for lot in self.lots):
            return self
        successes = int(outcome or 0)
        winner = sides["a" if successes > 0 else "b"] if successes else None
        return Winnings(
            tuple(
                replace(lot, successes=abs(successes)) if lot.won_in == number else lot
                for lot in self.lots
                if lot.won_in != number or lot.owner == winner
            )
        )

    def after_striking(self, number: int, struck: bool) -> "Winnings":
        """Lifting the stroke undoes what the stroke did, unless play has moved on."""
        return Winnings(
            tuple(
                replace(
                    lot,
                    void=struck if lot.won_in == number else lot.void,
                    refunded=struck if lot.spent_in == number else lot.refunded,
                )
                for lot in self.lots
            )
        )
