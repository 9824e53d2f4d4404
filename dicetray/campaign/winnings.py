"""Successes, which buy facts or DP, and wait until their holder's next contest."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from msgspec import Struct

from dicetray.campaign.ids import RollId, Who
from dicetray.campaign.standing import Standing
from dicetray.mechanics import RuleError

Use = Literal["unspent", "dp", "fact"]
ANY = "any"  # the purpose of successes that can go into any contest
# Successes come back if every contest since is struck, unless there have been this many.
_CONTESTS_KEPT = 20


@dataclass(frozen=True)
class Lot:
    """Some of the successes that one contest won."""

    owner: Who
    successes: int
    won_in: RollId
    use: Use = "unspent"
    ally: Who | None = None  # who has been given them, as DP
    given_after: RollId = 0  # the latest roll at that time
    purpose: str = ANY  # or the one roll that they are held for, such as "Cast"

    @property
    def holder(self) -> int:
        return self.ally or self.owner


class Closing(Struct, frozen=True):
    """A contest in which someone used up, or let lapse, all that they held for a purpose."""

    roll: RollId
    holder: Who
    purpose: str = ANY

    def ends(self, lot: Lot) -> bool:
        same = (self.holder, self.purpose) == (lot.holder, lot.purpose)
        return same and self.roll > max(lot.won_in, lot.given_after)


@dataclass(frozen=True)
class Winnings:
    """What recent contests won and used up. What is in hand is worked out from both."""

    lots: tuple[Lot, ...] = ()
    closings: tuple[Closing, ...] = ()

    def in_hand(self, standing: Standing, secret: bool = False) -> list[Lot]:
        """The lots that an open roll can use or, with `secret`, those that a secret one can.

        A secret roll neither uses nor ends what was won in the open.
        """
        closings = [one for one in self.closings if standing.counts(one.roll, secret)]
        return [
            lot
            for lot in self.lots
            if standing.counts(lot.won_in)
            and (lot.won_in in standing.secret) == secret
            and not any(one.ends(lot) for one in closings)
        ]

    def count_held(self, standing: Standing, who: int, *uses: Use, purpose: str = ANY) -> int:
        """How many successes someone holds in the open for these uses, gifts included."""
        return sum(
            lot.successes
            for lot in self.in_hand(standing)
            if (lot.holder, lot.purpose) == (who, purpose) and lot.use in uses
        )

    def to_split(self, standing: Standing, who: int) -> list[Lot]:
        """The lots that someone won and may still divide among facts, DP and allies."""
        return [lot for lot in self.in_hand(standing) if (lot.owner, lot.purpose) == (who, ANY)]

    def with_one_spent(
        self, standing: Standing, who: int, use: Use, ally: int | None, latest_roll: int
    ) -> "Winnings":
        unspent = (lot for lot in self.to_split(standing, who) if lot.use == "unspent")
        if not (lot := next((one for one in unspent if not one.ally), None)):
            raise RuleError("There are no successes left to spend.")
        given_after = latest_roll if ally else 0
        spent = replace(lot, successes=1, use=use, ally=ally, given_after=given_after)
        return self._with_lots([*self.lots, replace(lot, successes=-1), spent])

    def with_carry(self, standing: Standing, who: int, carry: bool) -> "Winnings":
        """These winnings with all that someone holds, bar stated facts, as DP, or none of it."""
        held = [
            lot
            for lot in self.in_hand(standing)
            if (lot.holder, lot.purpose) == (who, ANY) and lot.use != "fact"
        ]
        use: Use = "dp" if carry else "unspent"
        return self._with_lots(replace(lot, use=use) if lot in held else lot for lot in self.lots)

    def with_split_undone(self, standing: Standing, who: int) -> "Winnings":
        """These winnings with all that someone won unspent again, unless an ally has used it."""
        own = self.to_split(standing, who)
        if any(self._contests_since(standing, replace(lot, ally=None)) for lot in own):
            raise RuleError(
                "They have had another contest since, so those stay as they were given."
            )
        return self._with_lots(
            replace(lot, use="unspent", ally=None, given_after=0) if lot in own else lot
            for lot in self.lots
        )

    def with_contest(
        self, standing: Standing, closings: Iterable[Closing], won: Iterable[Lot]
    ) -> "Winnings":
        """These winnings after one more contest, without what can no longer matter."""
        after = Winnings((*self.lots, *won), (*self.closings, *closings))
        lots = [lot for lot in after.lots if after._contests_since(standing, lot) < _CONTESTS_KEPT]
        # A gift can go back to its owner, so the owner's contests matter to it too.
        ended = {*lots, *(replace(lot, ally=None, given_after=0) for lot in lots if lot.ally)}
        needed = (one for one in after.closings if any(map(one.ends, ended)))
        return Winnings(tuple(lots), tuple(needed))

    def _contests_since(self, standing: Standing, lot: Lot) -> int:
        """How many standing contests would each have ended this lot."""
        secret = lot.won_in in standing.secret
        return sum(one.ends(lot) and standing.counts(one.roll, secret) for one in self.closings)

    def _with_lots(self, lots: Iterable[Lot]) -> "Winnings":
        """Lots that differ only in size become one."""
        sizes: Counter[Lot] = Counter()
        for lot in lots:
            sizes[replace(lot, successes=0)] += lot.successes
        merged = (replace(lot, successes=size) for lot, size in sizes.items() if size)
        return replace(self, lots=tuple(merged))
