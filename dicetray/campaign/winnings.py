"""Successes, which buy facts or DP, and wait until their holder's next contest."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from dicetray.mechanics import RuleError

Use = Literal["unspent", "dp", "fact"]


@dataclass(frozen=True)
class Lot:
    """Successes from one contest. A hidden contest's lots are empty until it is shown."""

    owner: int
    successes: int
    won_in: int
    spent_in: int | None = None  # kept, so that striking that roll gives them back
    void: bool = False  # the roll that won them is struck
    refunded: bool = False  # the roll that spent them is struck
    use: Use = "unspent"
    ally: int | None = None  # who has been given them, as DP

    @property
    def holder(self) -> int:
        return self.ally or self.owner

    @property
    def in_hand(self) -> bool:
        return not self.void and (self.spent_in is None or self.refunded)


@dataclass(frozen=True)
class Winnings:
    """Every lot that is in hand, or that striking or restoring a roll could bring back."""

    lots: tuple[Lot, ...] = ()

    def held(self, who: int, *uses: Use) -> int:
        """The successes that someone holds for these uses, gifts included."""
        return sum(
            lot.successes for lot in self._in_hand() if lot.holder == who and lot.use in uses
        )

    def in_hand(self, who: int) -> int:
        """What they could add to their next contest."""
        return self.held(who, "unspent", "dp")

    def won_by(self, who: int) -> list[Lot]:
        return [lot for lot in self._in_hand() if lot.owner == who and lot.successes]

    def spending(self, who: int, use: Use, ally: int | None = None) -> "Winnings":
        """One of their unspent successes is put to a use."""
        lot = next((lot for lot in self.won_by(who) if lot.use == "unspent" and not lot.ally), None)
        if not lot:
            raise RuleError("There are no successes left to spend.")
        lots = list(self.lots)
        lots[lots.index(lot)] = replace(lot, successes=lot.successes - 1)
        return _merged([*lots, replace(lot, successes=1, use=use, ally=ally)])

    def carrying(self, who: int, carry: bool) -> "Winnings":
        """All that they hold, bar stated facts, is added to their DP, or none of it."""
        return _merged(
            replace(lot, use="dp" if carry else "unspent")
            if lot.in_hand and lot.successes and lot.holder == who and lot.use != "fact"
            else lot
            for lot in self.lots
        )

    def unsplit(self, who: int) -> "Winnings":
        """All that they won is theirs to spend again, unless an ally has rolled with it."""
        return _merged(
            replace(lot, use="unspent", ally=None) if lot.in_hand and lot.owner == who else lot
            for lot in self.lots
        )

    def after_contest(self, number: int, sides: Collection[int]) -> "Winnings":
        """Both sides' successes are spent or lapse, and each has an empty lot to win into."""
        kept = (
            replace(lot, spent_in=number, refunded=False) if lot.holder in sides else lot
            for lot in self.lots
            if lot.in_hand or lot.holder not in sides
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

    def _in_hand(self) -> Iterator[Lot]:
        return (lot for lot in self.lots if lot.in_hand)


def _merged(lots: Iterable[Lot]) -> Winnings:
    """Lots that differ only in size become one."""
    sizes: Counter[Lot] = Counter()
    for lot in lots:
        sizes[replace(lot, successes=0)] += lot.successes
    return Winnings(tuple(replace(lot, successes=size) for lot, size in sizes.items()))
